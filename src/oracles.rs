//! The oracles: the properties that decide whether an engine is wrong on a case.
//!
//! [`differential`] compares each engine with the referee. [`metamorphic`] compares each engine with itself, on related
//! cases. The fuzz targets, the tests, and the commands `check` and `repro` all call these.

use crate::case::Case;
use crate::engine::DynEngine;
use crate::subject::{Cause, Failure, FailureKind, PropertyResult};
use crate::trace::Game;
use crate::violation::Violation;
use crate::{engines, panics, relations};

/// The differential oracle: in every second, each engine has the state that the referee demands.
pub fn differential(game: &Game<'_>) -> PropertyResult {
    lock_step(engines::ALL, game)
}

/// The metamorphic oracle: each engine's answers to this case and to related cases keep every relation.
pub fn metamorphic(game: &Game<'_>) -> PropertyResult {
    engines::ALL
        .iter()
        .try_for_each(|engine| keeps_the_relations(engine, game))
}

/// Like [`metamorphic`] at a third of the cost: it checks only one engine, which the case chooses.
pub fn metamorphic_for_one_engine(game: &Game<'_>) -> PropertyResult {
    keeps_the_relations(&engine_for(game.case, engines::ALL), game)
}

fn keeps_the_relations(engine: &DynEngine, game: &Game<'_>) -> PropertyResult {
    let checked = catching_panics(engine, game, || {
        relations::check(game, |case| engine.answer(case))
    })?;
    checked.map_err(|broken| {
        let failure = Failure::new(FailureKind::RuleBroken, game.answer(), broken.before)
            .with_signature(format!("{:?}", broken.relation))
            .with_cause(Cause::BrokenRelation(broken));
        Box::new(failure.in_engines(engine.name))
    })
}

/// Calls `play`, and turns a panic in it into a failure of `engine`.
fn catching_panics<T>(
    engine: &DynEngine,
    game: &Game<'_>,
    play: impl FnOnce() -> T,
) -> Result<T, Box<Failure>> {
    panics::catch(play)
        .map_err(|panic| Box::new(Failure::of_panic(panic, game.answer()).in_engines(engine.name)))
}

/// Compares each of `engines` with the true game, second by second.
///
/// The failure is that of the earliest second in which an engine differs, and names every engine that differs in the
/// same way. An engine that would play for ever is stopped in the second in which the true game ends.
pub fn lock_step(engines: &[DynEngine], game: &Game<'_>) -> PropertyResult {
    let states = game.trace.states();
    let mut differences = Vec::new();
    for engine in engines {
        let difference =
            catching_panics(engine, game, || engine.first_difference(game.case, states))?;
        differences.extend(difference.map(|difference| (engine.name, difference)));
    }
    let Some(&(_, earliest)) = differences.iter().min_by_key(|(_, (second, _))| second) else {
        return Ok(());
    };
    let (second, reported) = earliest;
    let expected = states[second as usize];
    let violation = Violation::between(expected, reported).expect("the states differ");

    differences.retain(|&(_, difference)| difference == earliest);
    let names = Vec::from_iter(differences.iter().map(|&(name, _)| name)).join(", ");
    let actual = match reported.ending {
        Some(_) => second.to_string(),
        None => format!("still playing in second {second}"),
    };
    let failure = Failure {
        states: Some((expected, reported)),
        ..Failure::new(FailureKind::RuleBroken, game.answer(), actual)
            .with_signature(&names)
            .in_second(second)
    };
    // The engines share no code, so one fault is unlikely to be in them all.
    let all_engines_agree = engines.len() > 1 && differences.len() == engines.len();
    Err(Box::new(if all_engines_agree {
        failure.with_cause(Cause::DisputedViolation(violation))
    } else {
        failure
            .with_cause(Cause::Violation(violation))
            .in_engines(&names)
    }))
}

/// Chooses one of `engines` for `case`. The same case always gets the same engine, so that a failure can be replayed.
fn engine_for(case: &Case, engines: &[DynEngine]) -> DynEngine {
    engines[(case.apples().len() + case.last_turn_time() as usize) % engines.len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::engine::{Ending, Engine, State};
    use crate::engines::DequeGrid;
    use crate::referee::true_game;

    const GOOD: DynEngine = DynEngine::of::<DequeGrid>("good");
    const IMMORTAL: DynEngine = DynEngine::of::<Broken<0>>("immortal");
    const PANICS: DynEngine = DynEngine::of::<Broken<1>>("panics");
    const NEEDS_SORTED_APPLES: DynEngine = DynEngine::of::<Broken<2>>("picky");
    const DIES_AT_ONCE: DynEngine = DynEngine::of::<Broken<3>>("frail");

    struct Broken<const HOW: u8>(DequeGrid, bool);

    impl<const HOW: u8> Engine for Broken<HOW> {
        fn start(case: &Case) -> Self {
            Self(DequeGrid::start(case), case.apples().is_sorted())
        }

        fn step(&mut self) -> State {
            match HOW {
                0 => State {
                    ending: None,
                    ..self.0.step()
                },
                1 => panic!("out of luck"),
                2 if self.1 => self.0.step(),
                _ => State {
                    ending: Some(Ending::Wall),
                    ..self.0.step()
                },
            }
        }
    }

    #[test]
    fn two_wrong_engines_do_not_outvote_the_rules() {
        let failure =
            lock_step(&[IMMORTAL, GOOD, IMMORTAL], &true_game(&case(NINE_LINES))).unwrap_err();
        assert_eq!(
            (failure.kind, failure.second, failure.expected),
            (FailureKind::RuleBroken, Some(4), 4)
        );
        assert_eq!(failure.states.unwrap().1.ending, None);
        let detail = failure.cause.unwrap().to_string();
        assert!(detail.starts_with("immortal, immortal: the head runs into the snake at (1, 1)"));
    }

    #[test]
    fn the_engine_that_goes_wrong_first_is_blamed() {
        let failure = lock_step(
            &[IMMORTAL, GOOD, GOOD, DIES_AT_ONCE],
            &true_game(&case(NINE_LINES)),
        )
        .unwrap_err();
        assert_eq!(
            (failure.second, failure.signature.as_str()),
            (Some(1), "frail")
        );
        assert!(
            failure
                .cause
                .unwrap()
                .to_string()
                .ends_with("so the game must go on")
        );
        assert_eq!(lock_step(&[GOOD; 4], &true_game(&case(NINE_LINES))), Ok(()));
    }

    #[test]
    fn the_referee_is_doubted_when_every_engine_disagrees_in_the_same_way() {
        let doubts = |engines: &[DynEngine]| {
            lock_step(engines, &true_game(&case(NINE_LINES)))
                .unwrap_err()
                .doubts_referee()
        };
        assert!(doubts(&[IMMORTAL; 3]));
        assert!(!doubts(&[IMMORTAL]) && !doubts(&[IMMORTAL, IMMORTAL, DIES_AT_ONCE]));
    }

    #[test]
    fn the_relations_compare_an_engine_only_with_itself() {
        assert_eq!(
            relations::check(&true_game(&case(NINE_LINES)), |case| DIES_AT_ONCE
                .answer(case)),
            Ok(())
        );
    }

    #[test]
    fn a_panic_is_a_finding() {
        let failure = lock_step(&[GOOD, PANICS], &true_game(&case(NINE_LINES))).unwrap_err();
        assert_eq!(
            (failure.kind, failure.expected),
            (FailureKind::RuntimeError, 4)
        );
        let detail = failure.cause.unwrap().to_string();
        assert!(detail.starts_with("panics: ") && detail.ends_with("out of luck"));
    }

    #[test]
    fn the_relations_take_each_engine_in_turn() {
        let tripped = |engines: [DynEngine; 3]| {
            [1, 2, 3].map(|last_turn| {
                let case = case(&format!("5 2 1 2 1 3 1 {last_turn} D"));
                relations::check(&true_game(&case), |related| {
                    engine_for(&case, &engines).answer(related)
                })
                .is_err()
            })
        };
        let bad = NEEDS_SORTED_APPLES;
        assert_eq!(tripped([bad, GOOD, GOOD]), [true, false, false]);
        assert_eq!(tripped([GOOD, bad, GOOD]), [false, true, false]);
        assert_eq!(tripped([GOOD, GOOD, bad]), [false, false, true]);
    }
}
