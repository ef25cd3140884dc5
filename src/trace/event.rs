//! The things that can happen in one second of a game, each of which an engine can get wrong.
//!
//! `Game::moments` finds the events of a game. `coverage` makes its goals of them.

use crate::case::{MAX_SECONDS, Side};

/// Something that happens in one second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The head moves safely, and finds no apple.
    Move,
    Apple,
    /// The snake takes a turn. A turn that is listed for the fatal second is never taken, and is no event.
    TurnRight,
    TurnLeft,
    /// The head enters a cell that it has visited before, and that the tail has left.
    Return,
    /// A return to a cell that had an apple, which shows whether the apple is gone.
    ReturnToMeal,
    /// The head hits the snake.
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

    /// The event of a turn to `side`.
    pub fn turning(side: Side) -> Self {
        match side {
            Side::Right => Self::TurnRight,
            Side::Left => Self::TurnLeft,
        }
    }

    /// The side of the turn, if this event is one.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::TurnRight => Some(Side::Right),
            Self::TurnLeft => Some(Side::Left),
            _ => None,
        }
    }

    /// Whether this event ends the game.
    pub fn is_ending(self) -> bool {
        matches!(self, Self::Bite | Self::Wall)
    }

    /// Whether in this event the head comes back to a cell of its own path.
    pub fn closes_ring(self) -> bool {
        matches!(self, Self::Return | Self::ReturnToMeal | Self::Bite)
    }

    /// The fewest cells that the snake can have after this event.
    pub fn least_length(self) -> u32 {
        match self {
            Self::Bite => 4,
            Self::Apple | Self::ReturnToMeal => 2,
            _ => 1,
        }
    }

    /// The last second in which this event can happen. A game has at most 101 legs of 99 moves.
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
