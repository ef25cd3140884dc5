//! The short phrases around a drawn board: its title, its key, and what happens in the second that is drawn.

use std::fmt;

use crate::case::{Cell, Side};
use crate::trace::Heading;

/// One phrase above or below a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caption {
    TrueGame,
    /// Stands in the place of `TrueGame` when every engine disagrees with the referee.
    RefereesGame,
    /// The title of a game that is played with the mistakes of these names.
    MistakesGame(String),
    /// A title, with the second that is drawn.
    InSecond(Box<Caption>, u32),
    /// Explains the characters of a board.
    Key,
    Eats,
    Turns(Side, Heading),
    Collides(Collision),
    Answers(u32),
    GivesUp,
    Crashes,
    Endless,
}

impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TrueGame => write!(f, "the true game"),
            Self::RefereesGame => write!(f, "the referee's game"),
            Self::MistakesGame(names) => write!(f, "mistake {names}"),
            Self::InSecond(title, second) => write!(f, "{title}, second {second}"),
            Self::Key => write!(
                f,
                "H head   > v < ^ body   T tail   @ apple   X fatal cell   # wall"
            ),
            Self::Eats => write!(f, "eats an apple"),
            Self::Turns(side, heading) => write!(f, "turns {side} to face {heading}"),
            Self::Collides(collision) => collision.fmt(f),
            Self::Answers(answer) => write!(f, "answers {answer}"),
            Self::GivesUp => write!(f, "gives up"),
            Self::Crashes => write!(f, "crashes"),
            Self::Endless => write!(f, "goes on for ever"),
        }
    }
}

/// What the snake runs into at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    /// The wall that lies in this direction.
    Wall(Heading),
    Tail(Cell),
    Body(Cell),
    /// An empty cell that a faulty engine still takes for a part of the snake.
    StaleMark(Cell),
}

impl fmt::Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(heading) => write!(f, "hits the {} wall", heading.wall()),
            Self::Tail(cell) => write!(f, "hits its tail at {cell}"),
            Self::Body(cell) => write!(f, "hits its body at {cell}"),
            Self::StaleMark(cell) => write!(
                f,
                "stops at {cell}, an empty cell that it still has marked as snake"
            ),
        }
    }
}
