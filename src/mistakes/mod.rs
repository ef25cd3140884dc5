//! The catalogue of mistakes that real solutions make, each of which can be played.
//!
//! A [`Fault`] is one wrong behaviour, and the [`FaultyEngine`] plays a game with some faults switched on. A
//! [`Mistake`] is a fault with its public name and its variants.
//!
//! `diagnose` compares a subject with these mistakes. The `planted` fuzz target, the `audit` command and the tests use
//! them as subjects that are known to be wrong.

mod catalogue;
mod descriptions;
mod engine;
mod fault;

pub use catalogue::{Mistake, UnknownMistake};
pub use engine::{FaultyEngine, FaultyOutcome};
pub use fault::Fault;

use crate::subject::{Cause, Failure, FailureKind, Subject};
use crate::trace::Game;
use crate::violation::Violation;

/// A subject with known faults. It fails as a program would: by a wrong answer, by a crash, or by never ending.
pub struct FaultySubject {
    faults: Vec<Fault>,
    engine: FaultyEngine,
}

impl FaultySubject {
    /// A subject with one fault.
    pub fn new(fault: Fault) -> Self {
        Self::with(vec![fault])
    }

    /// A subject with all of `faults` at once.
    pub fn with(faults: Vec<Fault>) -> Self {
        Self {
            faults,
            engine: FaultyEngine::default(),
        }
    }
}

impl Subject for FaultySubject {
    type Details = ();

    fn judge(&mut self, game: &Game<'_>) -> Option<Failure> {
        let expected = game.answer();
        let outcome = self.engine.play(&self.faults, game.case);
        let failure = match outcome {
            FaultyOutcome::Answer(answer) | FaultyOutcome::GivesUp(answer)
                if answer == expected =>
            {
                return None;
            }
            FaultyOutcome::Answer(answer) | FaultyOutcome::GivesUp(answer) => {
                Failure::new(FailureKind::WrongAnswer, expected, answer)
            }
            FaultyOutcome::Endless => Failure::new(FailureKind::Timeout, expected, ""),
            FaultyOutcome::Crash(crash) => Failure::new(FailureKind::RuntimeError, expected, "")
                .with_crash(crash.kind())
                .with_cause(Cause::SimulatedCrash(crash)),
        };
        let played = self.engine.played();
        Some(
            match Violation::first(&game.trace, played, outcome.answer()) {
                Some((second, violation)) => failure
                    .with_cause(Cause::Violation(violation))
                    .in_second(second),
                None => failure.in_second(played.seconds()),
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::FaultyOutcome::*;
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::referee::{solve, true_game};
    use crate::subject::SimulatedCrash;

    #[test]
    fn each_mistake_does_what_its_name_says() {
        let lap = |turns: u32, leg: u32| {
            (1..=turns)
                .map(|turn| format!(" {} D", turn * leg))
                .collect::<String>()
        };
        let ring = "3 3 1 2 1 3 2 3 3 2 D 3 D 4 D";
        let games = [
            ("start-cell-free", NINE_LINES.to_owned(), Answer(5)),
            (
                "gives-up-early-100",
                format!("100 0 1{}", lap(1, 99)),
                GivesUp(100),
            ),
            ("gives-up-early-n1", "5 0 1 4 D".into(), GivesUp(6)),
            (
                "gives-up-early-nn",
                format!("2 0 3{}", lap(3, 1)),
                GivesUp(4),
            ),
            (
                "gives-up-early-nn1",
                format!("2 0 4{}", lap(4, 1)),
                GivesUp(5),
            ),
            (
                "gives-up-early-other",
                format!("100 0 1{}", lap(1, 99)),
                GivesUp(99),
            ),
            (
                "loop-too-short",
                format!("100 0 2{}", lap(2, 99)),
                GivesUp(99),
            ),
            (
                "apple-stays",
                format!("2 2 1 2 2 2 7{}", lap(7, 1)),
                Answer(6),
            ),
            ("tail-moves-first", NINE_LINES.into(), Answer(5)),
            ("eaten-cell-free", ring.into(), Answer(6)),
            ("eaten-cell-keeps-apple", ring.into(), Answer(6)),
            (
                "tail-follows-heading",
                "3 1 1 2 4 2 D 3 D 4 D 5 D".into(),
                Answer(6),
            ),
            ("stops-after-last-turn", "5 0 1 4 D".into(), GivesUp(4)),
            (
                "turn-list-overrun",
                "5 0 1 4 D".into(),
                Crash(SimulatedCrash::PastTheTurns),
            ),
            (
                "turn-table-short",
                "2 0 1 10000 D".into(),
                Crash(SimulatedCrash::NoPlaceForTime),
            ),
            (
                "board-100-overflow",
                "100 0 1 1 L".into(),
                Crash(SimulatedCrash::NoRoomForBoard),
            ),
            (
                "too-deep-recursion",
                format!("100 0 10{}", lap(10, 99)),
                Crash(SimulatedCrash::TooDeep),
            ),
            ("turn-one-second-early", "5 0 1 4 D".into(), Answer(8)),
            ("turn-one-second-late", "5 0 1 2 D".into(), Answer(8)),
            ("turn-times-as-gaps", "5 0 2 1 D 3 D".into(), Answer(6)),
            ("left-right-swapped", "5 0 1 4 D".into(), Answer(5)),
            ("one-bad-turn-down-l", "5 0 2 1 D 2 L".into(), Answer(4)),
            ("always-turns-left", "5 0 1 4 D".into(), Answer(5)),
            ("always-turns-right", "5 0 1 4 L".into(), Answer(9)),
            ("never-turns", "5 0 1 1 D".into(), Answer(5)),
            ("missing-wall-right", "3 0 1 3 D".into(), Answer(6)),
            ("wall-too-near", "5 0 1 9 D".into(), Answer(4)),
            ("wall-too-far", "5 0 1 9 D".into(), Answer(6)),
            (
                "apple-axes-swapped",
                "3 3 2 1 3 1 3 2 3 2 D 3 D 4 D".into(),
                Answer(5),
            ),
            ("apple-zero-based", NINE_LINES.into(), Answer(5)),
            ("never-grows", NINE_LINES.into(), Answer(5)),
            ("never-bites", NINE_LINES.into(), Answer(5)),
            ("fatal-second-uncounted", "5 0 1 4 D".into(), Answer(8)),
            ("one-second-too-many", "5 0 1 4 D".into(), Answer(10)),
        ];
        let mut engine = FaultyEngine::default();
        for (name, text, outcome) in games {
            assert_eq!(
                engine.play(&[Mistake::named(name).unwrap().fault], &case(&text)),
                outcome,
                "{name}"
            );
            assert_ne!(Some(solve(&case(&text))), outcome.answer(), "{name}");
        }
    }

    #[test]
    fn the_referee_says_where_a_mistake_first_shows() {
        let failure = FaultySubject::new(Fault::NeverGrows)
            .judge(&true_game(&case(NINE_LINES)))
            .unwrap();
        assert_eq!(
            (
                failure.second,
                failure.cause.map(|cause| cause.to_string()).as_deref()
            ),
            (Some(1), Some("the snake's length must be 2, not 1"))
        );
        let endless = FaultySubject::new(Mistake::named("missing-wall-right").unwrap().fault)
            .judge(&true_game(&case("2 0 1 10000 D")));
        assert_eq!(endless.unwrap().second, Some(2));
        let endless = FaultySubject::new(Mistake::named("missing-wall-top").unwrap().fault)
            .judge(&true_game(&case("2 0 1 1 L")));
        assert_eq!(endless.unwrap().kind, FailureKind::Timeout);
    }
}
