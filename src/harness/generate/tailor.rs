//! Edits a case until it has the values that were ordered.
//!
//! The pilot seldom hits one particular N, K, L, length or second. So a case of its making is cut
//! short, moved to another board, fed, given a new end and padded. Where its route cannot hold
//! the order, a route round the edge of the board is edited instead.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::choices::{Choices, Random};
use super::flight::Flight;
use super::{Generator, Strategy, decoys};
use crate::harness::case::{Case, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side, Turn};
use crate::harness::trace::Heading;

const ATTEMPTS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Bite,
    Wall(Heading),
}

/// What is left open is drawn at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub size: Option<u32>,
    pub apples: Option<u32>,
    pub turns: Option<u32>,
    /// The snake's length when it dies.
    pub length: Option<u32>,
    pub death: Option<Death>,
    /// The snake takes a turn in this second.
    pub turn_at: Option<u32>,
    /// The answer.
    pub seconds: Option<u32>,
}

pub struct Tailor {
    seed: u64,
    made: u64,
    generator: Generator,
    flight: Flight,
    choices: Random<Xoshiro256PlusPlus>,
}

impl Tailor {
    pub fn new(seed: u64) -> Self {
        let choices = Random(Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { seed, made: 0, generator: Generator::default(), flight: Flight::default(), choices }
    }

    /// `None` if no attempt meets the order, as with a bite after one turn.
    pub fn make(&mut self, order: Order) -> Option<Case> {
        (0..ATTEMPTS).find_map(|attempt| self.attempt(order, attempt >= ATTEMPTS / 4))
    }

    fn attempt(&mut self, order: Order, round_the_edge: bool) -> Option<Case> {
        let moment = order.turn_at.or(order.seconds);
        let least_length = if order.death == Some(Death::Bite) { 4 } else { 1 };
        let most_length =
            order.apples.unwrap_or(MAX_APPLES as u32).min(order.size.map_or(100, |n| 3 * n - 3)) + 1;
        let length = order.length.unwrap_or_else(|| {
            let most = self.choices.one_of(&[6, 12, 101]).min(most_length).min(moment.unwrap_or(101));
            self.choices.within(least_length.min(most)..=most.max(1))
        });
        let size = order.size.unwrap_or_else(|| self.size_for(length, order.apples.unwrap_or(0), moment));
        self.flight.take_off(u8::try_from(size).ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size))?);

        // The sides of the ring that a biting snake closes. It is as long as the snake if it can be.
        let across = self.choices.one_of(&[1, length / 4, length / 2 - length.min(2) / 2]).clamp(1, size - 1);
        let along = (length / 2).saturating_sub(across).clamp(1, size - 1);
        let cut = match (order.turn_at, order.seconds, order.death) {
            (Some(time), ..) => time,
            (_, Some(seconds), Some(Death::Bite)) => seconds.checked_sub(2 * across + along)?,
            (_, Some(seconds), _) => seconds.checked_sub(self.choices.one_of(&[1, size]))?,
            _ => {
                let legs = order.turns.map_or(4, |turns| turns.saturating_sub(self.choices.below(4)));
                length - 1 + self.choices.within(0..=(legs * (size - 1)).min(400))
            }
        };
        let route = if round_the_edge || moment.is_some() { edge_route(size) } else { self.pilots_route() };
        self.follow(&route, cut, length);
        match order.death {
            Some(Death::Bite) => self.close_ring(across, along, length),
            Some(Death::Wall(wall)) => self.face(wall),
            None if moment.is_some() => _ = self.flight.turn(self.choices.one_of(&[Side::Right, Side::Left])),
            None => {}
        }
        while self.flight.alive {
            self.advance(length);
        }
        self.is_as_ordered(order).then(|| self.padded(order))?
    }

    /// A board with room for the snake and the apples, round which it can live until `moment`.
    fn size_for(&mut self, length: u32, apples: u32, moment: Option<u32>) -> u32 {
        let least = (length / 3 + 2).max((apples + 1).isqrt() + 1).max(moment.unwrap_or(0) / 95 + 3).min(100);
        self.choices.within_one_of(&[least..=(least + 6).min(100), least..=100])
    }

    fn pilots_route(&mut self) -> Vec<Turn> {
        self.made += 1;
        self.generator.numbered(Strategy::Guided, self.seed, self.made).turns().into()
    }

    /// Takes the turns of `route` until second `cut`, and dodges what is in the way on this board.
    fn follow(&mut self, route: &[Turn], cut: u32, length: u32) {
        let mut turns = route.iter().peekable();
        while self.flight.alive && self.flight.second < cut {
            let listed = turns.next_if(|turn| u32::from(turn.time) == self.flight.second);
            if listed.is_some() || !self.flight.is_safe(self.flight.heading) {
                self.flight.dodge(listed.map_or(Side::Right, |turn| turn.side));
            }
            self.advance(length);
        }
    }

    fn advance(&mut self, length: u32) {
        let is_hungry = self.flight.length() < length;
        self.flight.advance(|| is_hungry);
    }

    /// Three turns to one side, which lead back to where the snake was `along` seconds before.
    fn close_ring(&mut self, across: u32, along: u32, length: u32) {
        let Flight { head, heading, size, .. } = self.flight;
        let has_room = |side| u32::from(heading.turned(side).room(head, size)) >= across;
        let side = if has_room(Side::Right) { Side::Right } else { Side::Left };
        for leg in [across, along, across] {
            self.flight.turn(side);
            for _ in 0..leg {
                if self.flight.alive {
                    self.advance(length);
                }
            }
        }
    }

    fn face(&mut self, wall: Heading) {
        if self.flight.heading == wall.reversed() && self.flight.dodge(Side::Right) {
            self.flight.advance(|| false);
        }
        if let Some(side) = self.flight.heading.side_to(wall) {
            self.flight.turn(side);
        }
    }

    fn is_as_ordered(&self, order: Order) -> bool {
        let flight = &self.flight;
        let is_bite = flight.heading.ahead_of(flight.head).is_on_board(flight.size);
        let death = if is_bite { Death::Bite } else { Death::Wall(flight.heading) };
        let takes_turn = |time| flight.turns.iter().any(|turn| u32::from(turn.time) == time);
        order.death.is_none_or(|ordered| ordered == death)
            && order.length.is_none_or(|length| length == flight.length())
            && order.seconds.is_none_or(|seconds| seconds == flight.second)
            && order.turn_at.is_none_or(takes_turn)
    }

    /// Adds apples off the path and turns after death, until K and L are as ordered.
    fn padded(&mut self, order: Order) -> Option<Case> {
        let flight = &mut self.flight;
        let strays = order.apples.map_or(Some(0), |apples| apples.checked_sub(flight.apples.len() as u32))?;
        if strays > decoys::room_for_strays(flight) {
            return None;
        }
        decoys::lay_strays(flight, strays, &mut self.choices);
        if self.choices.one_in(2) {
            decoys::shuffle(&mut flight.apples, &mut self.choices);
        }
        let taken = flight.turns.len() as u32;
        let late = order.turns.unwrap_or(taken.max(1)).checked_sub(taken)?;
        flight.turns.extend((0..late).map(|after| Turn::new((flight.second + after) as u16, Side::Left)));
        Case::new(flight.size, flight.apples.clone(), flight.turns.clone()).ok()
    }
}

/// Clockwise round the edge, which is how a snake lives longest.
fn edge_route(size: u32) -> Vec<Turn> {
    let times = (1..=MAX_TURNS as u32).map(|turn| turn * (size - 1)).filter(|&time| time <= MAX_TIME.into());
    times.map(|time| Turn::new(time as u16, Side::Right)).collect()
}
