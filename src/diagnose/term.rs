//! The terms that a condition is made of, and whether a game meets them.

use crate::case::{Case, Side};
use crate::engine::Ending;
use crate::referee::Referee;
use crate::trace::{Situation, Situations, Survey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Size,
    Apples,
    Turns,
    Length,
    Seconds,
}

pub const QUANTITIES: [Quantity; 5] = [
    Quantity::Size,
    Quantity::Apples,
    Quantity::Turns,
    Quantity::Length,
    Quantity::Seconds,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Bite,
    Takes(Side),
    Shows(Situation),
    AtLeast(Quantity, u32),
    AtMost(Quantity, u32),
    Exactly(Quantity, u32),
    TurnAt(u16),
}

/// What the terms ask about a game.
#[derive(Clone)]
pub struct Facts {
    pub situations: Situations,
    is_bite: bool,
    sides_taken: Vec<Side>,
    pub turn_times: Vec<u16>,
    values: [u32; QUANTITIES.len()],
}

impl Facts {
    pub fn value(&self, quantity: Quantity) -> u32 {
        self.values[quantity as usize]
    }

    pub fn meet(&self, terms: &[Term]) -> bool {
        terms.iter().all(|&term| match term {
            Term::Bite => self.is_bite,
            Term::Takes(side) => self.sides_taken.contains(&side),
            Term::Shows(situation) => self.situations.contains(situation),
            Term::AtLeast(quantity, value) => self.value(quantity) >= value,
            Term::AtMost(quantity, value) => self.value(quantity) <= value,
            Term::Exactly(quantity, value) => self.value(quantity) == value,
            Term::TurnAt(time) => self.turn_times.contains(&time),
        })
    }
}

#[derive(Default)]
pub struct Describer {
    referee: Referee,
    survey: Survey,
}

impl Describer {
    pub fn facts(&mut self, case: &Case) -> Facts {
        let game = self.referee.play(case);
        let taken = case
            .turns()
            .iter()
            .filter(|turn| u32::from(turn.time) < game.seconds());
        let (apples, turns) = (case.apples().len() as u32, case.turns().len() as u32);
        Facts {
            situations: self.survey.situations(case, game),
            is_bite: game.last().ending == Some(Ending::Snake),
            sides_taken: taken.map(|turn| turn.side).collect(),
            turn_times: case.turns().iter().map(|turn| turn.time).collect(),
            values: [
                case.size().into(),
                apples,
                turns,
                game.last().length.into(),
                game.seconds(),
            ],
        }
    }
}
