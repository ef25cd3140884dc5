//! The catalogue of mistakes that real solutions make, each as a faulty engine.

mod catalogue;
mod engine;
mod fault;

pub use catalogue::{Mistake, catalogue, named};
pub use engine::{FaultyEngine, Outcome};
pub use fault::Fault;

use crate::breach::Breach;
use crate::case::Case;
use crate::referee::Referee;
use crate::subject::{Failure, Subject, Verdict};

/// Faults as a subject. It fails as a program would: by its answer, a crash, or no end.
pub struct Planted {
    faults: Vec<Fault>,
    engine: FaultyEngine,
}

impl Planted {
    pub fn new(fault: Fault) -> Self {
        Self::with(vec![fault])
    }

    pub fn with(faults: Vec<Fault>) -> Self {
        Self {
            faults,
            engine: FaultyEngine::default(),
        }
    }
}

impl Subject for Planted {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let referee = Referee::of(case);
        let game = referee.game();
        let expected = game.seconds();
        let outcome = self.engine.play(&self.faults, case);
        let failure = match outcome {
            Outcome::Answer(answer) | Outcome::GivesUp(answer) if answer == expected => {
                return None;
            }
            Outcome::Answer(answer) | Outcome::GivesUp(answer) => {
                Failure::new(Verdict::WrongAnswer, expected, answer)
            }
            Outcome::Endless => Failure::new(Verdict::Timeout, expected, ""),
            Outcome::Crash(crash, cause) => Failure::new(Verdict::RuntimeError, expected, "")
                .crashing(crash)
                .because(cause),
        };
        let played = self.engine.played();
        Some(match Breach::first(game, played, outcome.answer()) {
            Some((second, breach)) => failure.because(breach).in_second(second),
            None => failure.in_second(played.seconds()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::*;
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::subject;
    use crate::words::{PlantedCrash, Say};

    #[test]
    fn each_mistake_does_what_its_name_says() {
        let lap = |turns: u32, leg: u32| {
            (1..=turns)
                .map(|turn| format!(" {} D", turn * leg))
                .collect::<String>()
        };
        let ring = "3 3 1 2 1 3 2 3 3 2 D 3 D 4 D";
        let lookup = |cause| Crash(subject::Crash::BadLookup, cause);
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
                lookup(PlantedCrash::PastTheTurns),
            ),
            (
                "turn-table-short",
                "2 0 1 10000 D".into(),
                lookup(PlantedCrash::NoPlaceForTime),
            ),
            (
                "board-100-overflow",
                "100 0 1 1 L".into(),
                lookup(PlantedCrash::NoRoomForBoard),
            ),
            (
                "too-deep-recursion",
                format!("100 0 10{}", lap(10, 99)),
                Crash(subject::Crash::TooDeep, PlantedCrash::TooDeep),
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
                engine.play(&[named(name).unwrap().fault], &case(&text)),
                outcome,
                "{name}"
            );
            assert_ne!(
                Some(Referee::default().play(&case(&text)).seconds()),
                outcome.answer(),
                "{name}"
            );
        }
    }

    #[test]
    fn the_referee_says_where_a_mistake_first_shows() {
        let failure = Planted::new(Fault::NeverGrows)
            .judge(&case(NINE_LINES))
            .unwrap();
        assert_eq!(
            (
                failure.second,
                failure.detail.map(|detail| detail.english()).as_deref()
            ),
            (Some(1), Some("the snake's length must be 2, not 1"))
        );
        let endless =
            Planted::new(named("missing-wall-right").unwrap().fault).judge(&case("2 0 1 10000 D"));
        assert_eq!(endless.unwrap().second, Some(2));
        let endless =
            Planted::new(named("missing-wall-top").unwrap().fault).judge(&case("2 0 1 1 L"));
        assert_eq!(endless.unwrap().verdict, Verdict::Timeout);
    }
}
