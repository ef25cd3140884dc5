//! The catalogue of mistakes that real solutions make, each as a faulty engine.

mod catalogue;
mod engine;
mod fault;

pub use catalogue::{Mistake, catalogue, named};
pub use engine::{FaultyEngine, Outcome};
pub use fault::{Fault, Symptom};

use crate::case::Case;
use crate::oracle::{Breach, Referee};
use crate::subject::{Failure, Subject, Verdict};
use crate::trace::Trace;

/// A fault as a subject. It fails as a program would: by its answer, a crash, or no end.
pub struct Planted {
    fault: Fault,
    engine: FaultyEngine,
    referee: Referee,
}

impl Planted {
    pub fn new(fault: Fault) -> Self {
        Self { fault, engine: FaultyEngine::default(), referee: Referee::default() }
    }
}

impl Subject for Planted {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let game = self.referee.play(case);
        let expected = game.seconds();
        let (failure, answer) = match self.engine.play(self.fault, case) {
            Outcome::Answer(answer) if answer == expected => return None,
            Outcome::Answer(answer) => (Failure::new(Verdict::WrongAnswer, expected, answer), Some(answer)),
            Outcome::Endless => (Failure::new(Verdict::Timeout, expected, ""), None),
            Outcome::Crash(cause) => (Failure::new(Verdict::RuntimeError, expected, "").because(cause), None),
        };
        let played = self.engine.played();
        Some(match Breach::first(game, played, answer) {
            Some((second, breach)) => failure.because(breach).in_second(second),
            None => failure.in_second(played.seconds()),
        })
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};

    #[test]
    fn each_mistake_does_what_its_name_says() {
        let lap =
            |turns: u32, leg: u32| (1..=turns).map(|turn| format!(" {} D", turn * leg)).collect::<String>();
        let crash = |outcome| matches!(outcome, Outcome::Crash(_)).then_some(0);
        let games = [
            ("start-cell-free", NINE_LINES.to_owned(), 5),
            ("gives-up-early-100", format!("100 0 1{}", lap(1, 99)), 100),
            ("gives-up-early-n1", "5 0 1 4 D".into(), 6),
            ("gives-up-early-nn", format!("2 0 3{}", lap(3, 1)), 4),
            ("gives-up-early-nn1", format!("2 0 4{}", lap(4, 1)), 5),
            ("apple-stays", format!("2 2 1 2 2 2 7{}", lap(7, 1)), 6),
            ("tail-moves-first", NINE_LINES.into(), 5),
            ("eaten-cell-free", "3 3 1 2 1 3 2 3 3 2 D 3 D 4 D".into(), 6),
            ("tail-follows-heading", "3 1 1 2 4 2 D 3 D 4 D 5 D".into(), 6),
            ("stops-after-last-turn", "5 0 1 4 D".into(), 4),
            ("turn-list-overrun", "5 0 1 4 D".into(), 0),
            ("turn-table-short", "2 0 1 10000 D".into(), 0),
            ("board-100-overflow", "100 0 1 1 L".into(), 0),
            ("too-deep-recursion", format!("100 0 10{}", lap(10, 99)), 0),
            ("turn-one-second-early", "5 0 1 4 D".into(), 8),
            ("turn-times-as-gaps", "5 0 2 1 D 3 D".into(), 6),
            ("left-right-swapped", "5 0 1 4 D".into(), 5),
            ("one-bad-turn-down-l", "5 0 2 1 D 2 L".into(), 4),
            ("missing-wall-right", "3 0 1 3 D".into(), 6),
            ("apple-axes-swapped", "3 3 2 1 3 1 3 2 3 2 D 3 D 4 D".into(), 5),
            ("apple-zero-based", NINE_LINES.into(), 5),
            ("never-grows", NINE_LINES.into(), 5),
            ("fatal-second-uncounted", "5 0 1 4 D".into(), 8),
        ];
        let mut engine = FaultyEngine::default();
        for (name, text, wrong) in games {
            let outcome = engine.play(named(name).unwrap().fault, &case(&text));
            let answer = if let Outcome::Answer(answer) = outcome { Some(answer) } else { crash(outcome) };
            assert_eq!(answer, Some(wrong), "{name}");
            assert_ne!(Referee::default().play(&case(&text)).seconds(), wrong, "{name}");
        }
    }

    #[test]
    fn the_referee_says_where_a_mistake_first_shows() {
        let failure = Planted::new(Fault::NeverGrows).judge(&case(NINE_LINES)).unwrap();
        assert_eq!(
            (failure.second, failure.detail.as_deref()),
            (Some(1), Some("the snake's length must be 2, not 1"))
        );
        let endless = Planted::new(named("missing-wall-right").unwrap().fault).judge(&case("2 0 1 10000 D"));
        assert_eq!(endless.unwrap().second, Some(2));
        let endless = Planted::new(named("missing-wall-top").unwrap().fault).judge(&case("2 0 1 1 L"));
        assert_eq!(endless.unwrap().verdict, Verdict::Timeout);
    }
}
