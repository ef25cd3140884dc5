//! What decides that a game is wrong: the referee, the lock step and the relations.

use crate::case::Case;
use crate::engine::Listed;
use crate::engines;
use crate::lockstep::lock_step;
use crate::referee::Referee;
use crate::relations::Relations;
use crate::subject::{Evidence, Failure, Subject, panics};
use crate::trace::Trace;

/// Which oracles a [`CrossCheck`] asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    All,
    /// The lock step and one relation, for a search in which the many cases make up for the rest.
    Sampled,
    LockStep,
    Relations,
}

/// Engines as one subject.
pub struct CrossCheck {
    checks: Checks,
    engines: Vec<Listed>,
    evidence: Option<Evidence>,
    referee: Referee,
    relations: Relations,
}

impl CrossCheck {
    /// The built-in engines.
    pub fn new(checks: Checks) -> Self {
        let (referee, relations) = (Referee::default(), Relations::new(checks == Checks::Sampled));
        Self { checks, engines: engines::ALL.to_vec(), evidence: None, referee, relations }
    }

    /// Somebody's own engine, whose failures are to be explained.
    pub fn of_one(engine: Listed) -> Self {
        Self { engines: vec![engine], evidence: Some(Evidence::States), ..Self::new(Checks::LockStep) }
    }

    fn ask_oracles(&mut self, case: &Case) -> Option<Failure> {
        let game = self.referee.game();
        let engine = engine_for(case, &self.engines);
        let mut relations =
            |answer| self.relations.check(case, &self.referee, (engine.name, answer), engine.answer);
        match self.checks {
            Checks::LockStep => lock_step(&self.engines, case, game),
            Checks::Relations => relations((engine.answer)(case)),
            Checks::All | Checks::Sampled => {
                lock_step(&self.engines, case, game).or_else(|| relations(game.seconds()))
            }
        }
    }
}

/// The relations take one engine for each case, always the same, so that a finding replays.
pub fn engine_for(case: &Case, engines: &[Listed]) -> Listed {
    engines[(case.apples().len() + case.last_turn_time() as usize) % engines.len()]
}

impl Subject for CrossCheck {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let expected = self.referee.play(case).seconds();
        panics::catch(|| self.ask_oracles(case)).unwrap_or_else(|panic| Some(panic.into_failure(expected)))
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }

    fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::engine::{Ending, Engine, State};
    use crate::engines::DequeGrid;
    use crate::subject::Verdict;
    use crate::words::Say;

    const GOOD: Listed = Listed::of::<DequeGrid>("good");
    const IMMORTAL: Listed = Listed::of::<Broken<0>>("immortal");
    const PANICS: Listed = Listed::of::<Broken<1>>("panics");
    const NEEDS_SORTED_APPLES: Listed = Listed::of::<Broken<2>>("picky");
    const DIES_AT_ONCE: Listed = Listed::of::<Broken<3>>("frail");

    struct Broken<const HOW: u8>(DequeGrid, bool);

    impl<const HOW: u8> Engine for Broken<HOW> {
        fn start(case: &Case) -> Self {
            Self(DequeGrid::start(case), case.apples().is_sorted())
        }

        fn step(&mut self) -> State {
            match HOW {
                0 => State { ending: None, ..self.0.step() },
                1 => panic!("out of luck"),
                2 if self.1 => self.0.step(),
                _ => State { ending: Some(Ending::Wall), ..self.0.step() },
            }
        }
    }

    fn judge(engines: &[Listed], checks: Checks, text: &str) -> Option<Failure> {
        CrossCheck { engines: engines.to_vec(), ..CrossCheck::new(checks) }.judge(&case(text))
    }

    #[test]
    fn two_wrong_engines_do_not_outvote_the_rules() {
        let failure = judge(&[IMMORTAL, GOOD, IMMORTAL], Checks::All, NINE_LINES).unwrap();
        assert_eq!((failure.verdict, failure.second, failure.expected), (Verdict::RuleBroken, Some(4), 4));
        assert!(
            failure
                .detail
                .unwrap()
                .english()
                .starts_with("immortal, immortal: the head runs into the snake at (1, 1)")
        );
    }

    #[test]
    fn the_engine_that_goes_wrong_first_is_blamed() {
        let failure = judge(&[IMMORTAL, GOOD, GOOD, DIES_AT_ONCE], Checks::LockStep, NINE_LINES).unwrap();
        assert_eq!((failure.second, failure.kind.as_str()), (Some(1), "frail: survival"));
        assert_eq!(judge(&[GOOD; 4], Checks::All, NINE_LINES), None);
    }

    #[test]
    fn the_relations_alone_compare_an_engine_only_with_itself() {
        assert_eq!(judge(&[DIES_AT_ONCE], Checks::Relations, NINE_LINES), None);
    }

    #[test]
    fn the_built_in_engines_keep_step_with_the_referee() {
        let mut engines = CrossCheck::new(Checks::All);
        assert_eq!(engines.judge(&case(NINE_LINES)), None);
        assert_eq!((engines.true_game().seconds(), engines.evidence()), (4, None));
    }

    #[test]
    fn a_users_engine_is_checked_alone_and_its_state_is_kept() {
        let mut own = CrossCheck::of_one(DIES_AT_ONCE);
        let state = own.judge(&case(NINE_LINES)).unwrap().state.unwrap();
        assert_eq!((state.ending, own.evidence()), (Some(Ending::Wall), Some(Evidence::States)));
    }

    #[test]
    fn a_panic_is_a_finding() {
        let failure = judge(&[GOOD, PANICS], Checks::All, NINE_LINES).unwrap();
        assert_eq!(failure.verdict, Verdict::RuntimeError);
        assert!(failure.detail.unwrap().english().contains("out of luck"));
    }

    #[test]
    fn the_relations_take_each_engine_in_turn() {
        let tripped = |engines: [Listed; 3], checks| {
            [1, 2, 3]
                .map(|last_turn| judge(&engines, checks, &format!("5 2 1 2 1 3 1 {last_turn} D")).is_some())
        };
        let bad = NEEDS_SORTED_APPLES;
        assert_eq!(tripped([bad, GOOD, GOOD], Checks::All), [true, false, false]);
        assert_eq!(tripped([GOOD, bad, GOOD], Checks::Relations), [false, true, false]);
        assert_eq!(tripped([GOOD, GOOD, bad], Checks::All), [false, false, true]);
        assert_eq!(tripped([bad; 3], Checks::LockStep), [false; 3]);
    }
}
