//! Three implementations of the game.
//!
//! They share [`Case`] and [`State`] and nothing else: a fault in a shared direction table,
//! bounds check or grid could not be seen by comparing them. The repetition is deliberate.

mod deque_grid;
mod queue_rotation;
mod tail_replay;

pub use deque_grid::DequeGrid;
pub use queue_rotation::QueueRotation;
pub use tail_replay::TailReplay;

use crate::case::{Case, Cell, MAX_SECONDS};

pub const NAMES: [&str; 3] = [DequeGrid::NAME, TailReplay::NAME, QueueRotation::NAME];

/// What the head ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Wall,
    Snake,
}

/// The snake at the end of a second.
///
/// In the fatal second `head` is the fatal cell, on row or column 0 or N + 1 for a wall, and
/// `tail` and `length` are those of the second before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub head: Cell,
    pub tail: Cell,
    pub length: u16,
    pub ending: Option<Ending>,
}

impl State {
    pub const START: Self = Self { head: Cell::START, tail: Cell::START, length: 1, ending: None };
}

/// An engine keeps its memory from game to game, so that a game allocates nothing.
pub trait Engine {
    const NAME: &'static str;

    /// Sets up a game. Each call of the result plays one second, until one reports an ending.
    fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a;

    /// The second in which the game ends, or one more than any game may last.
    fn answer(&mut self, case: &Case) -> u32 {
        let mut step = self.start(case);
        (1..MAX_SECONDS + 1).find(|_| step().ending.is_some()).unwrap_or(MAX_SECONDS + 1)
    }
}

/// One of each engine.
#[derive(Default)]
pub struct Engines<A = DequeGrid, B = TailReplay, C = QueueRotation>(pub A, pub B, pub C);

impl<A: Engine, B: Engine, C: Engine> Engines<A, B, C> {
    pub const NAMES: [&'static str; 3] = [A::NAME, B::NAME, C::NAME];

    /// The answer of the engine whose name is `NAMES[engine]`.
    pub fn answer(&mut self, engine: usize, case: &Case) -> u32 {
        match engine {
            0 => self.0.answer(case),
            1 => self.1.answer(case),
            _ => self.2.answer(case),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};

    #[test]
    fn games_worked_out_from_the_rules() {
        let games = [
            ("2 0 1 1 L", 2),
            ("5 0 1 9 D", 5),
            ("5 0 1 4 D", 9),
            ("3 0 2 1 D 2 D", 4),
            (NINE_LINES, 4),
            ("2 2 1 2 2 2 3 1 D 2 D 3 D", 5),
            ("3 2 1 2 2 2 4 2 D 3 D 4 D 5 D", 7),
            ("100 0 1 10000 L", 100),
        ];
        let mut engines: Engines = Engines::default();
        // Enough rounds for anything left over from an earlier game to come round again.
        for (text, answer) in games.iter().cycle().take(700) {
            for (engine, name) in NAMES.iter().enumerate() {
                assert_eq!(engines.answer(engine, &case(text)), *answer, "{name} on {text}");
            }
        }
    }

    #[test]
    fn an_endless_game_is_cut_off() {
        struct Immortal;
        impl Engine for Immortal {
            const NAME: &'static str = "immortal";
            fn start<'a>(&'a mut self, _: &'a Case) -> impl FnMut() -> State + 'a {
                || State::START
            }
        }
        assert_eq!(Immortal.answer(&case(NINE_LINES)), 10_001);
    }
}
