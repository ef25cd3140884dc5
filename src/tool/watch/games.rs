//! The games that a program is watched on.

use std::collections::BTreeSet;

use super::recording::Recording;
use crate::harness::case::{Case, Cell};
use crate::harness::oracle::Referee;
use crate::harness::trace::Trace;

/// Short games on which a program shows what its variables mean. Even one that fails nearly
/// every game follows their first seconds.
///
/// Each has a turn left over, for programs that stop when the turns run out. Some apples are
/// off the path but land on it if they are misread, so that a misplaced apple is eaten too.
pub const EASY: [&str; 7] = [
    "5 0 1 20 D",
    "7 4 1 5 3 1 1 2 6 5 1 19 L",
    "6 3 3 5 1 2 3 2 3 2 D 4 L 18 D",
    "5 3 3 3 1 3 4 2 4 3 D 5 D 7 D 17 L",
    "4 4 2 4 1 2 2 3 1 3 4 3 D 4 D 5 D 16 L",
    "3 0 2 1 L 15 L",
    "3 0 2 1 D 15 L",
];
/// Places in [`EASY`]: no apples and no turn; apples and no turn; and two that differ only in a letter.
pub const STRAIGHT: usize = 0;
pub const ORCHARD: usize = 1;
pub const TWINS: [usize; 2] = [5, 6];

/// A row and a column, counted from 1. A program's head can be anywhere, so it is no `Cell`.
pub type Spot = (i64, i64);
pub type Spots = BTreeSet<Spot>;

pub const START: Spot = (1, 1);

pub fn spot(cell: Cell) -> Spot {
    (cell.row().into(), cell.column().into())
}

pub fn are_neighbours(one: Spot, other: Spot) -> bool {
    one.0.abs_diff(other.0).saturating_add(one.1.abs_diff(other.1)) == 1
}

pub fn written((row, column): Spot) -> String {
    format!("({row}, {column})")
}

pub struct Game {
    pub case: Case,
    pub truth: Trace,
    pub recording: Recording,
    /// What the program answered while it was watched.
    pub answer: Option<i64>,
}

impl Game {
    pub fn new(case: Case, recording: Recording, answer: Option<i64>) -> Self {
        Self { truth: Referee::default().play(&case).clone(), case, recording, answer }
    }

    pub fn seconds(&self) -> usize {
        self.truth.seconds() as usize
    }

    pub fn is_answered_rightly(&self) -> bool {
        self.answer == Some(self.seconds() as i64)
    }

    pub fn is_on_board(&self, (row, column): Spot) -> bool {
        [row, column].iter().all(|line| (1..=self.case.size().into()).contains(line))
    }

    pub fn head(&self, second: usize) -> Spot {
        spot(self.truth.states()[second].head)
    }

    pub fn length(&self, second: usize) -> usize {
        self.truth.states()[second].length.into()
    }

    /// The true snake after a second that it survives.
    pub fn body(&self, second: usize) -> Spots {
        (second + 1 - self.length(second)..=second).map(|then| self.head(then)).collect()
    }

    /// The cell that the tail leaves in `second`, unless the snake grows.
    pub fn vacated(&self, second: usize) -> Option<Spot> {
        (!self.truth.grew(second)).then(|| self.head(second - self.length(second)))
    }

    /// The apples that are left after `second`.
    pub fn apples(&self, second: usize) -> Spots {
        let visited: Spots = (0..=second).map(|then| self.head(then)).collect();
        self.case.apples().iter().map(|&apple| spot(apple)).filter(|apple| !visited.contains(apple)).collect()
    }
}
