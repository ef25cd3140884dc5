//! The two values that a report prints after "Expected" and "Actual".

use std::fmt;

use crate::case::Cell;
use crate::engine::{Ending, State};
use crate::subject::{Failure, FailureKind};

/// An answer or, for an engine, the one part of its state that differs. A `u32` in a variant is the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShownResult {
    Answer(String),
    Nothing,
    StillPlaying(u32),
    HitsWall(u32),
    HitsSnake(u32),
    HeadOn(Cell, u32),
    TailOn(Cell, u32),
    Length(u16, u32),
}

impl ShownResult {
    /// The expected and the actual result of `failure`. `None` for a broken relation, which compares an engine with
    /// itself and so expects nothing.
    pub fn expected_and_actual(failure: &Failure) -> Option<[Self; 2]> {
        if let (Some((expected, actual)), Some(second)) = (failure.states, failure.second) {
            let part = |state: State| match state.ending {
                _ if expected.head != actual.head => Self::HeadOn(state.head, second),
                None if expected.ending != actual.ending => Self::StillPlaying(second),
                Some(Ending::Wall) if expected.ending != actual.ending => Self::HitsWall(second),
                Some(Ending::Snake) if expected.ending != actual.ending => Self::HitsSnake(second),
                _ if expected.length != actual.length => Self::Length(state.length, second),
                _ => Self::TailOn(state.tail, second),
            };
            return Some([expected, actual].map(part));
        }
        let actual = match failure.actual.as_str() {
            "" => Self::Nothing,
            actual => Self::Answer(actual.into()),
        };
        (failure.kind != FailureKind::RuleBroken)
            .then(|| [Self::Answer(failure.expected.to_string()), actual])
    }
}

impl fmt::Display for ShownResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => answer.fmt(f),
            Self::Nothing => write!(f, "(nothing)"),
            Self::StillPlaying(second) => write!(f, "still playing in second {second}"),
            Self::HitsWall(second) => write!(f, "hits a wall in second {second}"),
            Self::HitsSnake(second) => write!(f, "hits the snake in second {second}"),
            Self::HeadOn(cell, second) => write!(f, "head on {cell} in second {second}"),
            Self::TailOn(cell, second) => write!(f, "tail on {cell} in second {second}"),
            Self::Length(length, second) => write!(f, "length {length} in second {second}"),
        }
    }
}
