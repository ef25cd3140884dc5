//! The ways in which the faulty engine can be wrong.

use crate::case::{Case, Cell, Side};
use crate::trace::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    StartCellFree,
    GivesUpAt100,
    GivesUpAfterSide,
    /// At second N² + `extra`.
    GivesUpAfterArea {
        extra: u32,
    },
    AppleStays,
    TailMovesFirst,
    EatenCellFree,
    TailByNeighbour,
    TailFollowsHeading,
    StopsAfterLastTurn,
    /// Crashes if alive `grace` seconds after the last turn.
    TurnListOverrun {
        grace: u32,
    },
    TurnTableShort,
    Board100Overflow,
    TooDeepRecursion {
        depth: u32,
    },
    TurnOneSecondEarly,
    TurnTimesAsGaps,
    LeftRightSwapped,
    OneBadTurn(Heading, Side),
    MissingWall(Heading),
    AppleAxesSwapped,
    AppleZeroBased,
    NeverGrows,
    FatalSecondUncounted,
}

/// What two programs with the same fault have in common where it strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    SameAnswer,
    SomeCrash,
    /// One prints the clock, another nothing.
    SomeFailure,
}

impl Fault {
    pub fn symptom(self) -> Symptom {
        match self {
            Self::GivesUpAt100 | Self::GivesUpAfterSide | Self::GivesUpAfterArea { .. } => {
                Symptom::SomeFailure
            }
            Self::TurnListOverrun { .. }
            | Self::TurnTableShort
            | Self::Board100Overflow
            | Self::TooDeepRecursion { .. } => Symptom::SomeCrash,
            _ => Symptom::SameAnswer,
        }
    }

    /// This fault, and the same slip as it comes out in differently written programs.
    pub fn forms(self) -> Vec<Self> {
        match self {
            // The next turn is looked up before the move, or after it.
            Self::TurnListOverrun { .. } => (0..=1).map(|grace| Self::TurnListOverrun { grace }).collect(),
            // The frames around the recursion count towards the limit.
            Self::TooDeepRecursion { depth } => {
                (depth - 10..=depth).rev().map(|depth| Self::TooDeepRecursion { depth }).collect()
            }
            _ => vec![self],
        }
    }

    /// Where the faulty engine puts a listed apple.
    pub fn place(self, apple: Cell, size: u8) -> Option<Cell> {
        let cell = match self {
            Self::AppleAxesSwapped => Cell::new(apple.column(), apple.row()),
            Self::AppleZeroBased => Cell::new(apple.row() + 1, apple.column() + 1),
            _ => apple,
        };
        cell.is_on_board(size).then_some(cell)
    }

    /// The second after which the faulty engine prints its clock, though the snake lives.
    pub(super) fn gives_up_at(self, case: &Case) -> Option<u32> {
        let size = u32::from(case.size());
        let made_up_turn = match self {
            Self::StopsAfterLastTurn => 0,
            Self::GivesUpAt100 => 100,
            Self::GivesUpAfterSide => size + 1,
            Self::GivesUpAfterArea { extra } => size * size + extra,
            _ => return None,
        };
        Some(made_up_turn.max(case.last_turn_time()))
    }

    /// The second after which the faulty engine crashes if the snake lives, and why.
    pub(super) fn crashes_at(self, case: &Case) -> Option<(u32, &'static str)> {
        match self {
            Self::TurnListOverrun { grace } => {
                Some((case.last_turn_time() + grace, "it reads past the end of the turn list"))
            }
            Self::TurnTableShort if case.last_turn_time() == 10_000 => {
                Some((0, "its turn table has no place for X = 10000"))
            }
            Self::Board100Overflow if case.size() == 100 => Some((0, "its board has no room for N = 100")),
            Self::TooDeepRecursion { depth } => Some((depth, "it recurses too deep")),
            _ => None,
        }
    }
}
