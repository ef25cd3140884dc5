//! Directed generation: this event, at these values.
//!
//! The pilot seldom hits one particular value. This generator guesses a path that does, plays it
//! with apples on the way, and keeps the first game in which the event happens as wanted.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::choices::{Choices, Random};
use super::decoys;
use super::path::{self, Leg};
use super::playout::Playout;
use crate::case::{Case, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, Side, Turn};
use crate::coverage::{Constraints, Event};

/// Most cases take a few guesses, and the tightest a few thousand.
const ATTEMPTS: u32 = 200_000;
const ATTEMPTS_WITH_MODEL: u32 = 24;

pub struct Directed {
    playout: Playout,
    choices: Random<Xoshiro256PlusPlus>,
}

impl Directed {
    pub fn new(seed: u64) -> Self {
        Self {
            playout: Playout::default(),
            choices: Random(Xoshiro256PlusPlus::seed_from_u64(seed)),
        }
    }

    /// A case that meets `wanted`, and starts as `model` does if it can.
    ///
    /// # Errors
    /// Why there is none.
    pub fn make(&mut self, wanted: &Constraints, model: &Case) -> Result<Case, &'static str> {
        if let Some(obstacle) = wanted.obstacle() {
            return Err(obstacle);
        }
        for number in 0..ATTEMPTS {
            let model = if number < ATTEMPTS_WITH_MODEL {
                Some(model)
            } else {
                None
            };
            if let Some(case) = self.attempt(wanted, model) {
                return Ok(case);
            }
        }
        Err("no path to it was found")
    }

    fn attempt(&mut self, wanted: &Constraints, model: Option<&Case>) -> Option<Case> {
        let length = wanted.length.unwrap_or_else(|| self.length_for(wanted));
        let size = wanted.size.unwrap_or_else(|| self.size_for(wanted, length));
        let path = path::guess(wanted, size, length, model, &mut self.choices)?;
        if path.len() as u32 > wanted.most_turns_before()? + 1 {
            return None;
        }
        self.playout.start(size as u8);
        if !self.play(&path, wanted.event, length) {
            return None;
        }
        let is_as_wanted = self.playout.length() == length
            && wanted
                .taken
                .is_none_or(|taken| taken as usize == self.playout.turns.len());
        if !is_as_wanted {
            return None;
        }
        self.play_on(wanted);
        self.padded(wanted)
    }

    fn length_for(&mut self, wanted: &Constraints) -> u32 {
        let (least, most) = (wanted.event.least_length(), wanted.most_length());
        let (short, middling) = (least..=most.min(least + 2), least..=most.min(12));
        // A long snake makes a long game dear for some engines, and thousands of those are wanted.
        if wanted.cell.is_some() || wanted.seconds.is_some() && !wanted.event.is_ending() {
            return self.choices.within(short);
        }
        self.choices
            .within_one_of(&[short, middling, least..=most, most..=most])
    }

    /// A board with room for the snake, the apples and the cell, and for a life that is long enough.
    fn size_for(&mut self, wanted: &Constraints, length: u32) -> u32 {
        let most = u32::from(MAX_SIZE);
        let needs = [
            length / 4 + 2,
            (wanted.apples.unwrap_or(0) + 1).isqrt() + 1,
            wanted
                .cell
                .map_or(0, |cell| cell.row().max(cell.column()).into()),
            // The largest board leaves the most turns for the seconds after this one.
            wanted.seconds.map_or(
                0,
                |(first, _)| if first > 400 { most } else { first / 50 + 2 },
            ),
        ];
        let least = needs.into_iter().fold(0, u32::max).min(most);
        self.choices
            .within_one_of(&[least..=(least + 6).min(most), least..=most])
    }

    /// Whether `event` happens in the last second of the path.
    fn play(&mut self, path: &[Leg], event: Event, length: u32) -> bool {
        let playout = &mut self.playout;
        let seconds: u32 = path.iter().map(|leg| leg.1).sum();
        let fed = length - u32::from(event == Event::Apple);
        // The apples lie at the start, or just before the event, or from the cell on which a ring closes.
        let first_meal = self.choices.one_of(&[
            1,
            1,
            seconds.saturating_sub(fed - 1),
            seconds.saturating_sub(fed + 1),
        ]);
        for (index, &(heading, moves)) in path.iter().enumerate() {
            if index > 0 {
                let side = playout.heading.side_to(heading);
                if !side.is_some_and(|side| playout.turn(side)) {
                    return false;
                }
            }
            for _ in 0..moves.min(seconds - 1 - playout.second) {
                let is_hungry = playout.second + 1 >= first_meal && playout.length() < fed;
                if !playout.is_safe(heading) {
                    return false;
                }
                playout.advance_safely(|| is_hungry);
            }
        }

        let cell = playout.heading.ahead_of(playout.head);
        let (is_known, had_apple) = (
            playout.visits.since(cell, 0),
            playout.apples.contains(&cell),
        );
        playout.advance(|| event == Event::Apple);
        match event {
            Event::Move => playout.alive,
            Event::Apple => playout.alive && !is_known,
            Event::TurnRight => playout.turn(Side::Right),
            Event::TurnLeft => playout.turn(Side::Left),
            Event::Return => playout.alive && is_known,
            Event::ReturnToMeal => playout.alive && had_apple,
            Event::Bite => !playout.alive && is_known,
            Event::Wall => !playout.alive && !is_known,
        }
    }

    /// Zigzags and eats until the game ends, which meets the goals next to the wanted one too.
    fn play_on(&mut self, wanted: &Constraints) {
        let playout = &mut self.playout;
        let most_turns = wanted.turns.map_or(MAX_TURNS, |turns| turns as usize);
        let most_apples = wanted.apples.map_or(MAX_APPLES, |apples| apples as usize);
        while playout.alive {
            if playout.turns.len() < most_turns {
                playout.turn(
                    playout
                        .turns
                        .last()
                        .map_or(Side::Right, |turn| turn.side.other()),
                );
            }
            let is_hungry = playout.apples.len() < most_apples;
            playout.advance(|| is_hungry);
        }
    }

    /// Adds apples off the path and turns after death, until K and L are as wanted.
    fn padded(&mut self, wanted: &Constraints) -> Option<Case> {
        let Self { playout, choices } = self;
        let (eaten, taken) = (playout.apples.len() as u32, playout.turns.len() as u32);
        let room_for_strays = decoys::room_for_strays(playout);
        let room_for_turns =
            (MAX_TURNS as u32 - taken).min(u32::from(MAX_TIME) + 1 - playout.second);
        let mut extra = |required: Option<u32>, present: u32, room: u32| match required {
            Some(count) => count.checked_sub(present).filter(|&extra| extra <= room),
            None => Some(if choices.one_in(3) {
                choices.within(0..=room)
            } else {
                0
            }),
        };
        let strays = extra(wanted.apples, eaten, room_for_strays)?;
        let late = extra(wanted.turns, taken, room_for_turns)?.max((taken == 0).into());
        decoys::lay_strays(playout, strays, choices);
        if choices.one_in(2) {
            decoys::shuffle(&mut playout.apples, choices);
        }
        playout
            .turns
            .extend((0..late).map(|after| Turn::new((playout.second + after) as u16, Side::Left)));
        Case::new(playout.size, playout.apples.clone(), playout.turns.clone()).ok()
    }
}
