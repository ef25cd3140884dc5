//! The built-in implementations of the game, each by another method.
//!
//! They share [`Case`](crate::Case) and [`State`](crate::State) and nothing else: a fault in a shared direction table,
//! bounds check or grid could not be seen by comparing them. The repetition is deliberate.

mod deque_grid;
mod queue_rotation;
mod tail_replay;

pub use deque_grid::DequeGrid;
pub use queue_rotation::QueueRotation;
pub use tail_replay::TailReplay;

use crate::engine::DynEngine;

/// The engines that `check`, `solve`, the tests and the fuzz targets run.
#[doc(hidden)]
pub const ALL: &[DynEngine] = &[
    DynEngine::of::<DequeGrid>("deque-grid"),
    DynEngine::of::<TailReplay>("tail-replay"),
    DynEngine::of::<QueueRotation>("queue-rotation"),
];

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
        for (text, answer) in games {
            for engine in ALL {
                assert_eq!(
                    engine.answer(&case(text)),
                    answer,
                    "{} on {text}",
                    engine.name
                );
            }
        }
    }
}
