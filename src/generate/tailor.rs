//! Makes a case to order: this event, at these values.
//!
//! The pilot seldom hits one particular value. The tailor guesses a course that does, flies it
//! with apples on the way, and keeps the first game in which the event happens as ordered.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::choices::{Choices, Random};
use super::course::{self, Leg};
use super::decoys;
use super::flight::Flight;
use crate::case::{Case, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, Side, Turn};
use crate::coverage::{Event, Order};

/// Most orders take a few guesses, and the tightest a few thousand.
const ATTEMPTS: u32 = 200_000;
const ATTEMPTS_WITH_MODEL: u32 = 24;

pub struct Tailor {
    flight: Flight,
    choices: Random<Xoshiro256PlusPlus>,
}

impl Tailor {
    pub fn new(seed: u64) -> Self {
        Self { flight: Flight::default(), choices: Random(Xoshiro256PlusPlus::seed_from_u64(seed)) }
    }

    /// A case that meets `order`, and starts as `model` does if it can.
    ///
    /// # Errors
    /// Why there is none.
    pub fn make(&mut self, order: &Order, model: &Case) -> Result<Case, &'static str> {
        if let Some(obstacle) = order.obstacle() {
            return Err(obstacle);
        }
        let attempt = |number| self.attempt(order, Some(model).filter(|_| number < ATTEMPTS_WITH_MODEL));
        (0..ATTEMPTS).find_map(attempt).ok_or("no course to it was found")
    }

    fn attempt(&mut self, order: &Order, model: Option<&Case>) -> Option<Case> {
        let length = order.length.unwrap_or_else(|| self.length_for(order));
        let size = order.size.unwrap_or_else(|| self.size_for(order, length));
        let course = course::guess(order, size, length, model, &mut self.choices)?;
        if course.len() as u32 > order.most_turns_before()? + 1 {
            return None;
        }
        self.flight.take_off(size as u8);
        self.fly(&course, order.event, length)?;
        let is_as_ordered = self.flight.length() == length
            && order.taken.is_none_or(|taken| taken as usize == self.flight.turns.len());
        is_as_ordered.then(|| self.play_on(order))?;
        self.padded(order)
    }

    fn length_for(&mut self, order: &Order) -> u32 {
        let (least, most) = (order.event.least_length(), order.most_length());
        let (short, middling) = (least..=most.min(least + 2), least..=most.min(12));
        // A long snake makes a long game dear for some engines, and thousands of those are ordered.
        if order.cell.is_some() || order.seconds.is_some() && !order.event.is_ending() {
            return self.choices.within(short);
        }
        self.choices.within_one_of(&[short, middling, least..=most, most..=most])
    }

    /// A board with room for the snake, the apples and the cell, and for a life that is long enough.
    fn size_for(&mut self, order: &Order, length: u32) -> u32 {
        let most = u32::from(MAX_SIZE);
        let needs = [
            length / 4 + 2,
            (order.apples.unwrap_or(0) + 1).isqrt() + 1,
            order.cell.map_or(0, |cell| cell.row().max(cell.column()).into()),
            // The largest board leaves the most turns for the seconds after this one.
            order.seconds.map_or(0, |(first, _)| if first > 400 { most } else { first / 50 + 2 }),
        ];
        let least = needs.into_iter().fold(0, u32::max).min(most);
        self.choices.within_one_of(&[least..=(least + 6).min(most), least..=most])
    }

    /// `None` unless `event` happens in the last second of the course.
    fn fly(&mut self, course: &[Leg], event: Event, length: u32) -> Option<()> {
        let flight = &mut self.flight;
        let seconds: u32 = course.iter().map(|leg| leg.1).sum();
        let fed = length - u32::from(event == Event::Apple);
        // The apples lie at the start, or just before the event, or from the cell on which a ring closes.
        let first_meal =
            self.choices.one_of(&[1, 1, seconds.saturating_sub(fed - 1), seconds.saturating_sub(fed + 1)]);
        for (index, &(heading, moves)) in course.iter().enumerate() {
            if index > 0 {
                flight.turn(flight.heading.side_to(heading)?).then_some(())?;
            }
            for _ in 0..moves.min(seconds - 1 - flight.second) {
                let is_hungry = flight.second + 1 >= first_meal && flight.length() < fed;
                flight.is_safe(heading).then(|| flight.advance_safely(|| is_hungry))?;
            }
        }

        let cell = flight.heading.ahead_of(flight.head);
        let (is_known, had_apple) = (flight.visits.since(cell, 0), flight.apples.contains(&cell));
        flight.advance(|| event == Event::Apple);
        let happens = match event {
            Event::Move => flight.alive,
            Event::Apple => flight.alive && !is_known,
            Event::TurnRight | Event::TurnLeft => flight.turn(event.side()?),
            Event::Return => flight.alive && is_known,
            Event::ReturnToMeal => flight.alive && had_apple,
            Event::Bite => !flight.alive && is_known,
            Event::Wall => !flight.alive && !is_known,
        };
        happens.then_some(())
    }

    /// Zigzags and eats until the game ends, which meets the goals next to the ordered one too.
    fn play_on(&mut self, order: &Order) {
        let flight = &mut self.flight;
        let most_turns = order.turns.map_or(MAX_TURNS, |turns| turns as usize);
        let most_apples = order.apples.map_or(MAX_APPLES, |apples| apples as usize);
        while flight.alive {
            if flight.turns.len() < most_turns {
                flight.turn(flight.turns.last().map_or(Side::Right, |turn| turn.side.other()));
            }
            let is_hungry = flight.apples.len() < most_apples;
            flight.advance(|| is_hungry);
        }
    }

    /// Adds apples off the path and turns after death, until K and L are as ordered.
    fn padded(&mut self, order: &Order) -> Option<Case> {
        let Self { flight, choices } = self;
        let (eaten, taken) = (flight.apples.len() as u32, flight.turns.len() as u32);
        let room_for_strays = decoys::room_for_strays(flight);
        let room_for_turns = (MAX_TURNS as u32 - taken).min(u32::from(MAX_TIME) + 1 - flight.second);
        let mut extra = |ordered: Option<u32>, present: u32, room: u32| match ordered {
            Some(count) => count.checked_sub(present).filter(|&extra| extra <= room),
            None => Some(if choices.one_in(3) { choices.within(0..=room) } else { 0 }),
        };
        let strays = extra(order.apples, eaten, room_for_strays)?;
        let late = extra(order.turns, taken, room_for_turns)?.max((taken == 0).into());
        decoys::lay_strays(flight, strays, choices);
        if choices.one_in(2) {
            decoys::shuffle(&mut flight.apples, choices);
        }
        flight.turns.extend((0..late).map(|after| Turn::new((flight.second + after) as u16, Side::Left)));
        Case::new(flight.size, flight.apples.clone(), flight.turns.clone()).ok()
    }
}
