//! [`Turn`] and [`Side`]: the changes of direction that a case lists.

use std::fmt;

/// The side to which the snake turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Written `D`.
    Right,
    /// Written `L`.
    Left,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "D",
            Self::Left => "L",
        })
    }
}

/// A quarter turn, taken after the move of one second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// The second at whose end the snake turns.
    pub time: u16,
    /// The side to which it turns.
    pub side: Side,
}

impl Turn {
    /// A turn to `side` at the end of second `time`.
    pub const fn new(time: u16, side: Side) -> Self {
        Self { time, side }
    }
}
