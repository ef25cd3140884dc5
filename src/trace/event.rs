//! The things that happen in one second, each of which an engine can get wrong.

use crate::case::{MAX_SECONDS, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The head moves safely, and finds no apple.
    Move,
    Apple,
    /// A turn listed for the fatal second is never taken, and does not count.
    TurnRight,
    TurnLeft,
    /// The head enters a cell that the tail has left.
    Return,
    /// A return to a cell that had an apple, which shows whether the apple is gone.
    ReturnToMeal,
    Bite,
    Wall,
}

impl Event {
    pub const ALL: [Self; 8] = [
        Self::TurnRight,
        Self::TurnLeft,
        Self::Apple,
        Self::Bite,
        Self::Wall,
        Self::ReturnToMeal,
        Self::Return,
        Self::Move,
    ];

    pub fn turning(side: Side) -> Self {
        match side {
            Side::Right => Self::TurnRight,
            Side::Left => Self::TurnLeft,
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::TurnRight => Some(Side::Right),
            Self::TurnLeft => Some(Side::Left),
            _ => None,
        }
    }

    pub fn is_ending(self) -> bool {
        matches!(self, Self::Bite | Self::Wall)
    }

    /// Whether the head comes back to a cell of its own path.
    pub fn closes_ring(self) -> bool {
        matches!(self, Self::Return | Self::ReturnToMeal | Self::Bite)
    }

    /// The fewest cells that the snake has after it.
    pub fn least_length(self) -> u32 {
        match self {
            Self::Bite => 4,
            Self::Apple | Self::ReturnToMeal => 2,
            _ => 1,
        }
    }

    /// The last second in which it can happen. A game has at most 101 legs of 99 moves.
    pub fn latest(self) -> u32 {
        match self {
            Self::Wall => MAX_SECONDS,
            Self::Move | Self::Return | Self::ReturnToMeal => MAX_SECONDS - 1,
            // A game this long has been all round the edge, so its last leg must cut across the
            // board. That takes one move off the leg before, and ends on the edge again.
            Self::Apple => MAX_SECONDS - 3,
            // One leg follows the last turn.
            Self::TurnRight | Self::TurnLeft => MAX_SECONDS - 100,
            // The last three legs lie on a ring of at most 100 cells, and so have at most 99 moves.
            Self::Bite => 98 * 99 + 99,
        }
    }
}
