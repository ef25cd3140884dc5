//! The ways in which the faulty engine can be wrong. `descriptions.rs` says in a phrase what each of them does.
//!
//! The methods here apply the faults that change how the input is read, or when the game stops. `engine.rs` applies the
//! others.

use crate::case::{Case, Cell, Side};
use crate::subject::SimulatedCrash;
use crate::trace::Heading;

/// One wrong behaviour of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    StartCellFree,
    /// The game stops at this bound, or at the last turn if that is later.
    GivesUp(LoopBound),
    /// The game stops at this bound, even if turns are left.
    LoopTooShort(LoopBound),
    AppleStays,
    TailMovesFirst,
    /// The test for a collision leaves out the tail. By itself this gives the same answers as `TailMovesFirst`.
    TailUnchecked,
    EatenCellFree,
    EatenCellKeepsApple,
    /// The tail moves to the first neighbouring cell that is marked as snake, looking in this order.
    TailByNeighbour([Heading; 4]),
    TailFollowsHeading,
    /// The game stops `grace` seconds after the last turn.
    StopsAfterLastTurn {
        grace: u32,
    },
    /// The program crashes if the snake is alive `grace` seconds after the last turn.
    TurnListOverrun {
        grace: u32,
    },
    TurnTableShort,
    Board100Overflow,
    TooDeepRecursion {
        depth: u32,
    },
    TurnOneSecondEarly,
    TurnOneSecondLate,
    TurnTimesAsGaps,
    LeftRightSwapped,
    /// A turn to this side goes the other way when the snake has this heading.
    OneBadTurn(Heading, Side),
    AlwaysTurns(Side),
    NeverTurns,
    MissingWall(Heading),
    /// The board has this many more rows and columns than N.
    WallMoved(i8),
    AppleAxesSwapped,
    AppleZeroBased,
    NeverGrows,
    NeverBites,
    FatalSecondUncounted,
    OneSecondTooMany,
}

/// A second at which a program gives up, as the formula `constant` + `sides` × N + `areas` × N².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopBound {
    pub constant: u32,
    pub sides: u32,
    pub areas: u32,
}

impl LoopBound {
    pub const fn new(constant: u32, sides: u32, areas: u32) -> Self {
        Self {
            constant,
            sides,
            areas,
        }
    }

    /// The bound's value on a board of `size`.
    fn on(self, size: u8) -> u32 {
        self.constant + self.sides * u32::from(size) + self.areas * u32::from(size).pow(2)
    }

    /// The bound as a formula for the report. Only the common bounds, which have a mistake of their own, have one.
    pub fn formula(self) -> Option<&'static str> {
        match (self.constant, self.sides, self.areas) {
            (100, 0, 0) => Some("100"),
            (1, 1, 0) => Some("N + 1"),
            (0, 0, 1) => Some("N²"),
            (1, 0, 1) => Some("N² + 1"),
            _ => None,
        }
    }

    /// The bounds that people write for "long enough", each as it comes out with `<` and with `<=`.
    pub fn common() -> impl Iterator<Item = Self> {
        let fixed = [99, 100, 101, 199, 200, 999, 1_000, 1_001, 9_998, 9_999]
            .map(|second| Self::new(second, 0, 0));
        let by_size = (0..=1)
            .flat_map(|extra| [(1, 0), (2, 0), (0, 1)].map(|(n, nn)| Self::new(extra, n, nn)));
        fixed.into_iter().chain(by_size)
    }
}

impl Fault {
    /// Where the faulty engine puts a listed apple.
    pub(super) fn place(self, apple: Cell) -> Cell {
        match self {
            Self::AppleAxesSwapped => Cell::new(apple.column(), apple.row()),
            Self::AppleZeroBased => Cell::new(apple.row() + 1, apple.column() + 1),
            _ => apple,
        }
    }

    /// The side that the faulty engine turns to where the case lists `side`. `None` if it does not turn.
    pub(super) fn steer(self, heading: Heading, side: Side) -> Option<Side> {
        match self {
            Self::NeverTurns => None,
            Self::AlwaysTurns(always) => Some(always),
            Self::LeftRightSwapped => Some(side.other()),
            _ if self == Self::OneBadTurn(heading, side) => Some(side.other()),
            _ => Some(side),
        }
    }

    /// The second after which the faulty engine stops, though the snake lives. `None` if this fault never stops it.
    pub(super) fn gives_up_at(self, case: &Case) -> Option<u32> {
        match self {
            Self::StopsAfterLastTurn { grace } => Some(case.last_turn_time() + grace),
            Self::GivesUp(bound) => Some(bound.on(case.size()).max(case.last_turn_time())),
            Self::LoopTooShort(bound) => Some(bound.on(case.size())),
            _ => None,
        }
    }

    /// The second after which the faulty engine crashes if the snake is still alive, and the reason.
    pub(super) fn crashes_at(self, case: &Case) -> Option<(u32, SimulatedCrash)> {
        match self {
            Self::TurnListOverrun { grace } => {
                Some((case.last_turn_time() + grace, SimulatedCrash::PastTheTurns))
            }
            Self::TurnTableShort if case.last_turn_time() == 10_000 => {
                Some((0, SimulatedCrash::NoPlaceForTime))
            }
            Self::Board100Overflow if case.size() == 100 => {
                Some((0, SimulatedCrash::NoRoomForBoard))
            }
            Self::TooDeepRecursion { depth } => Some((depth, SimulatedCrash::TooDeep)),
            _ => None,
        }
    }
}
