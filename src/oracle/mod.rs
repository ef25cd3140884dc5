//! What decides that a game is wrong: the referee, the lock step and the relations.

mod lockstep;
mod referee;
mod relations;

pub use lockstep::lock_step;
pub use referee::{Breach, Referee};
pub use relations::Relations;

use crate::case::Case;
use crate::engines::{DequeGrid, Engine, Engines, QueueRotation, TailReplay};
use crate::subject::{Failure, Subject, Verdict, panics};
use crate::trace::Trace;

/// Which oracles a [`CrossCheck`] asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checks {
    #[default]
    All,
    LockStep,
    Relations,
}

/// The three engines as one subject.
#[derive(Default)]
pub struct CrossCheck<A = DequeGrid, B = TailReplay, C = QueueRotation> {
    checks: Checks,
    engines: Engines<A, B, C>,
    referee: Referee,
    relations: Relations,
}

impl CrossCheck {
    pub fn new(checks: Checks) -> Self {
        Self { checks, ..Self::default() }
    }
}

impl<A: Engine + Default, B: Engine + Default, C: Engine + Default> Subject for CrossCheck<A, B, C> {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        self.referee.play(case);
        let game = self.referee.game();
        let outcome = panics::catch(|| {
            if self.checks != Checks::Relations {
                lock_step(&mut self.engines, case, game)?;
            }
            if self.checks != Checks::LockStep {
                // Each case goes to one engine, always the same, so that a finding replays.
                let engine = (case.apples().len() + case.last_turn_time() as usize) % 3;
                let name = Engines::<A, B, C>::NAMES[engine];
                // After the lock step the engine's answer is known.
                let original = if self.checks == Checks::All {
                    game.seconds()
                } else {
                    self.engines.answer(engine, case)
                };
                self.relations
                    .check(case, &self.referee, (name, original), |case| self.engines.answer(engine, case))?;
            }
            Ok(())
        });
        match outcome {
            Ok(result) => result.err().map(|failure: Box<Failure>| *failure),
            Err(panic) => {
                // An engine that stopped half way may have left its grid dirty.
                self.engines = Engines(A::default(), B::default(), C::default());
                Some(
                    Failure::new(Verdict::RuntimeError, game.seconds(), "")
                        .of_kind(&panic.place)
                        .because(panic),
                )
            }
        }
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::engines::{Ending, State};

    const IMMORTAL: u8 = 0;
    const PANICS: u8 = 1;
    const NEEDS_SORTED_APPLES: u8 = 2;
    const DIES_AT_ONCE: u8 = 3;

    #[derive(Default)]
    struct Broken<const HOW: u8>(DequeGrid);

    impl<const HOW: u8> Engine for Broken<HOW> {
        const NAME: &'static str = "broken";

        fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a {
            let mut step = self.0.start(case);
            move || match HOW {
                IMMORTAL => State { ending: None, ..step() },
                PANICS => panic!("out of luck"),
                NEEDS_SORTED_APPLES if case.apples().is_sorted() => step(),
                _ => State { ending: Some(Ending::Wall), ..step() },
            }
        }
    }

    fn judge<A, B, C>(checks: Checks, text: &str) -> Option<Failure>
    where
        A: Engine + Default,
        B: Engine + Default,
        C: Engine + Default,
    {
        CrossCheck::<A, B, C> { checks, ..Default::default() }.judge(&case(text))
    }

    #[test]
    fn two_wrong_engines_do_not_outvote_the_rules() {
        let failure =
            judge::<Broken<IMMORTAL>, TailReplay, Broken<IMMORTAL>>(Checks::All, NINE_LINES).unwrap();
        assert_eq!((failure.verdict, failure.second, failure.expected), (Verdict::RuleBroken, Some(4), 4));
        assert!(
            failure.detail.unwrap().starts_with("broken, broken: the head runs into the snake at (1, 1)")
        );
    }

    #[test]
    fn each_engine_is_watched() {
        type Bad = Broken<IMMORTAL>;
        assert!(judge::<Bad, TailReplay, QueueRotation>(Checks::LockStep, NINE_LINES).is_some());
        assert!(judge::<DequeGrid, Bad, QueueRotation>(Checks::LockStep, NINE_LINES).is_some());
        assert!(judge::<DequeGrid, TailReplay, Bad>(Checks::LockStep, NINE_LINES).is_some());
        assert!(judge::<DequeGrid, TailReplay, QueueRotation>(Checks::All, NINE_LINES).is_none());
    }

    #[test]
    fn the_relations_alone_compare_an_engine_only_with_itself() {
        type Bad = Broken<DIES_AT_ONCE>;
        let mut relations = CrossCheck::<Bad, Bad, Bad> { checks: Checks::Relations, ..Default::default() };
        assert_eq!(relations.judge(&case(NINE_LINES)), None);
        assert_eq!(relations.true_game().seconds(), 4);
    }

    #[test]
    fn a_panic_is_a_finding() {
        let failure = judge::<DequeGrid, Broken<PANICS>, QueueRotation>(Checks::All, NINE_LINES).unwrap();
        assert_eq!(failure.verdict, Verdict::RuntimeError);
        assert!(failure.detail.unwrap().contains("out of luck"));
    }

    #[test]
    fn the_relations_take_each_engine_in_turn() {
        type Bad = Broken<NEEDS_SORTED_APPLES>;
        let sorted = |last_turn: u32| format!("5 2 1 2 1 3 1 {last_turn} D");
        let tripped = |judge: fn(Checks, &str) -> Option<Failure>, checks| {
            [1, 2, 3].map(|last_turn| judge(checks, &sorted(last_turn)).is_some())
        };
        assert_eq!(tripped(judge::<Bad, TailReplay, QueueRotation>, Checks::All), [true, false, false]);
        assert_eq!(tripped(judge::<DequeGrid, Bad, QueueRotation>, Checks::Relations), [false, true, false]);
        assert_eq!(tripped(judge::<DequeGrid, TailReplay, Bad>, Checks::All), [false, false, true]);
        assert_eq!(tripped(judge::<Bad, Bad, Bad>, Checks::LockStep), [false; 3]);
    }
}
