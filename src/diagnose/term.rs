//! The terms that a condition is made of, such as "N ≥ 11", and the facts of a game that decide them.

use std::fmt;

use crate::case::{Case, Side};
use crate::referee::true_game;
use crate::trace::{Event, Situation, SituationGroup, Situations};

/// A number of a game that a term can compare: N, K, L, the snake's final length, or the answer.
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

/// A statement about a game, which is either true or false of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The game ends with the snake hitting itself.
    Bite,
    /// The snake turns to this side before the game ends.
    Takes(Side),
    Shows(Situation),
    AtLeast(Quantity, u32),
    AtMost(Quantity, u32),
    Exactly(Quantity, u32),
    /// The case lists a turn for this second.
    TurnAt(u16),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (quantity, value, sign, words) = match *self {
            Self::Bite => return write!(f, "a snake that hits itself"),
            Self::Takes(side) => return write!(f, "a turn {side} before the end"),
            Self::Shows(ending) if ending.group() == SituationGroup::Ending => {
                return write!(f, "death on {ending}");
            }
            Self::Shows(situation) => return situation.fmt(f),
            Self::TurnAt(time) => return write!(f, "a turn at X = {time}"),
            Self::AtLeast(quantity, value) => (quantity, value, '≥', " or more"),
            Self::AtMost(quantity, value) => (quantity, value, '≤', " or less"),
            Self::Exactly(quantity, value) => (quantity, value, '=', ""),
        };
        match quantity {
            Quantity::Size => write!(f, "N {sign} {value}"),
            Quantity::Apples => write!(f, "K {sign} {value}"),
            Quantity::Turns => write!(f, "L {sign} {value}"),
            Quantity::Length => write!(f, "a final length of {value}{words}"),
            Quantity::Seconds => write!(f, "an answer of {value}{words}"),
        }
    }
}

/// Everything about one game that a term can ask.
#[derive(Clone)]
pub struct Facts {
    pub situations: Situations,
    is_bite: bool,
    sides_taken: Vec<Side>,
    pub turn_times: Vec<u16>,
    values: [u32; QUANTITIES.len()],
}

impl Facts {
    pub fn of(case: &Case) -> Self {
        let game = true_game(case);
        let (apples, turns) = (case.apples().len() as u32, case.turns().len() as u32);
        Self {
            situations: game.situations(),
            is_bite: game.moments().any(|moment| moment.event == Event::Bite),
            sides_taken: game.moments().filter_map(|moment| moment.turn).collect(),
            turn_times: case.turns().iter().map(|turn| turn.time).collect(),
            values: [
                case.size().into(),
                apples,
                turns,
                game.trace.last().length.into(),
                game.answer(),
            ],
        }
    }

    pub fn value(&self, quantity: Quantity) -> u32 {
        self.values[quantity as usize]
    }

    /// Whether the game meets all of `terms`.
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
