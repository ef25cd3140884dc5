//! The [`Engine`] trait, for an implementation of the game that plays one second at a time, and the [`State`] that it
//! reports.
//!
//! The three built-in engines implement it, and so can a user's own. The oracles run an engine through a `DynEngine`.

use crate::case::{Case, Cell, MAX_SECONDS};
use crate::watchdog::Playing;

/// An implementation of the game that plays one second at a time.
///
/// ```
/// use snakediff::engines::DequeGrid;
/// use snakediff::{Case, Cell, Ending, Engine};
///
/// let case: Case = "2 1 1 2 1 9 D".parse()?;
/// let mut engine = DequeGrid::start(&case);
/// let first = engine.step();
/// assert_eq!((first.head, first.tail, first.length), (Cell::new(1, 2), Cell::new(1, 1), 2));
/// assert_eq!(engine.step().ending, Some(Ending::Wall));
/// # Ok::<(), snakediff::ReadError>(())
/// ```
pub trait Engine {
    /// A new game, before its first second.
    fn start(case: &Case) -> Self;

    /// Plays one second. It is not called again once it has reported an ending.
    fn step(&mut self) -> State;
}

/// What the head ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It left the board.
    Wall,
    /// It met the snake, the tail included.
    Snake,
}

/// The snake at the end of a second.
///
/// In the fatal second `head` is the fatal cell, on row or column 0 or N + 1 for a wall, and
/// `tail` and `length` are those of the second before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The cell that the head has moved to.
    pub head: Cell,
    /// The snake's last cell, which is the head's while the snake is one cell long.
    pub tail: Cell,
    /// The number of cells, head and tail included.
    pub length: u16,
    /// Set in the fatal second only.
    pub ending: Option<Ending>,
}

impl State {
    pub(crate) const START: Self = Self {
        head: Cell::START,
        tail: Cell::START,
        length: 1,
        ending: None,
    };
}

/// An engine with its type erased, so that several can stand in one list. It marks each game for the watchdog.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct DynEngine {
    pub name: &'static str,
    answer: fn(&Case, &Playing) -> u32,
    first_difference: fn(&Case, &[State], &Playing) -> Option<Difference>,
}

/// The first second in which an engine differs from the expected states, and the engine's own state in that second.
type Difference = (u32, State);

impl DynEngine {
    /// Erases the type of the engine `E`. Reports call it `name`.
    pub const fn of<E: Engine>(name: &'static str) -> Self {
        Self {
            name,
            answer: answer::<E>,
            first_difference: first_difference::<E>,
        }
    }

    /// Plays `case`, and returns the second in which the engine ends the game. An engine that plays on for too long is
    /// stopped, and its answer is one more than the longest game.
    pub fn answer(&self, case: &Case) -> u32 {
        (self.answer)(case, &Playing::start(self.name, case))
    }

    /// Plays `case` until the engine's state differs from `expected`, which is indexed by second.
    pub fn first_difference(&self, case: &Case, expected: &[State]) -> Option<Difference> {
        (self.first_difference)(case, expected, &Playing::start(self.name, case))
    }
}

fn answer<E: Engine>(case: &Case, playing: &Playing) -> u32 {
    let mut engine = E::start(case);
    for second in 1..MAX_SECONDS + 1 {
        playing.beat(second);
        if engine.step().ending.is_some() {
            return second;
        }
    }
    MAX_SECONDS + 1
}

fn first_difference<E: Engine>(
    case: &Case,
    expected: &[State],
    playing: &Playing,
) -> Option<Difference> {
    let mut engine = E::start(case);
    for (second, &expected) in (1..).zip(&expected[1..]) {
        playing.beat(second);
        let state = engine.step();
        if state != expected {
            return Some((second, state));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};

    #[test]
    fn a_game_is_cut_off_only_after_the_last_second_that_is_possible() {
        struct DiesIn<const SECOND: u32>(u32);
        impl<const SECOND: u32> Engine for DiesIn<SECOND> {
            fn start(_: &Case) -> Self {
                Self(0)
            }
            fn step(&mut self) -> State {
                self.0 += 1;
                State {
                    ending: (self.0 == SECOND).then_some(Ending::Wall),
                    ..State::START
                }
            }
        }
        assert_eq!(
            DynEngine::of::<DiesIn<10_000>>("").answer(&case(NINE_LINES)),
            10_000
        );
        assert_eq!(
            DynEngine::of::<DiesIn<{ u32::MAX }>>("").answer(&case(NINE_LINES)),
            10_001
        );
    }
}
