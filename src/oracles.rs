//! The properties that the engines must have. The fuzz targets, the tests, `repro` and `check` all call these.

use crate::breach::Breach;
use crate::case::Case;
use crate::engine::Listed;
use crate::engines;
use crate::panics;
use crate::referee::{Referee, solve};
use crate::relations;
use crate::subject::{Failure, Holds, Verdict};
use crate::words::{Explanation, Label, Say};

/// In every second, each engine has the state that the rules demand.
pub fn differential(case: &Case) -> Holds {
    lock_step(engines::ALL, case)
}

/// Each engine's answers to this case and to related ones compare as they must.
pub fn metamorphic(case: &Case) -> Holds {
    engines::ALL
        .iter()
        .try_for_each(|engine| keeps_the_relations(engine, case))
}

/// The same for one engine, which the case chooses, at a third of the cost.
pub fn metamorphic_for_one_engine(case: &Case) -> Holds {
    keeps_the_relations(&engine_for(case, engines::ALL), case)
}

fn keeps_the_relations(engine: &Listed, case: &Case) -> Holds {
    catching_panics(engine, case, || {
        relations::check(case, engine.name, |related| engine.answer(related))
    })?
}

/// Both properties.
pub fn cross_check(case: &Case) -> Holds {
    differential(case)?;
    metamorphic(case)
}

/// For a search, in which the many cases make up for the rest: the relations take six games, so one case in
/// six gets them. The case itself decides, so that a finding replays.
pub fn sampled_cross_check(case: &Case) -> Holds {
    differential(case)?;
    let is_in_sample = (solve(case) as usize + usize::from(case.size())).is_multiple_of(6);
    if is_in_sample {
        metamorphic_for_one_engine(case)
    } else {
        Ok(())
    }
}

fn catching_panics<T>(
    engine: &Listed,
    case: &Case,
    play: impl FnOnce() -> T,
) -> Result<T, Box<Failure>> {
    panics::catch(play)
        .map_err(|panic| Box::new(Failure::of_panic(panic, solve(case)).blaming(engine.name)))
}

/// Fails at the earliest second in which an engine leaves the true game, and names all that go that way.
///
/// An engine that would play for ever is stopped in the second when the true game ends.
pub fn lock_step(engines: &[Listed], case: &Case) -> Holds {
    let referee = Referee::of(case);
    let game = referee.game();
    let mut differences = Vec::new();
    for engine in engines {
        if let Some(difference) = catching_panics(engine, case, || {
            engine.first_difference(case, game.states())
        })? {
            differences.push((engine.name, difference));
        }
    }
    let Some(&(_, earliest)) = differences.iter().min_by_key(|(_, (second, _))| second) else {
        return Ok(());
    };
    let (second, reported) = earliest;
    let breach =
        Breach::between(game.states()[second as usize], reported).expect("the states differ");

    differences.retain(|&(_, difference)| difference == earliest);
    let names: Vec<_> = differences.iter().map(|&(name, _)| name).collect();
    let names = names.join(", ");
    let actual = match reported.ending {
        Some(_) => second.to_string(),
        None => Label::StillPlaying(second).english(),
    };
    let failure = Failure {
        state: Some(reported),
        expected_state: Some(game.states()[second as usize]),
        ..Failure::new(Verdict::RuleBroken, game.seconds(), actual)
            .of_kind(&names)
            .in_second(second)
    };
    // The engines share no code, so one fault is unlikely to be in them all.
    let doubts_referee = engines.len() > 1 && differences.len() == engines.len();
    Err(Box::new(if doubts_referee {
        Failure {
            doubts_referee,
            remark: Some(Explanation::RefereeInDoubt.into()),
            ..failure.because(Explanation::ByTheReferee(breach.into()))
        }
    } else {
        failure.because(breach).blaming(&names)
    }))
}

/// The relations take one engine for each case, always the same, so that a finding replays.
fn engine_for(case: &Case, engines: &[Listed]) -> Listed {
    engines[(case.apples().len() + case.last_turn_time() as usize) % engines.len()]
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
        let failure = lock_step(&[IMMORTAL, GOOD, IMMORTAL], &case(NINE_LINES)).unwrap_err();
        assert_eq!(
            (failure.verdict, failure.second, failure.expected),
            (Verdict::RuleBroken, Some(4), 4)
        );
        assert_eq!(failure.state.unwrap().ending, None);
        let detail = failure.detail.unwrap().english();
        assert!(detail.starts_with("immortal, immortal: the head runs into the snake at (1, 1)"));
    }

    #[test]
    fn the_engine_that_goes_wrong_first_is_blamed() {
        let failure =
            lock_step(&[IMMORTAL, GOOD, GOOD, DIES_AT_ONCE], &case(NINE_LINES)).unwrap_err();
        assert_eq!((failure.second, failure.kind.as_str()), (Some(1), "frail"));
        assert!(
            failure
                .detail
                .unwrap()
                .english()
                .ends_with("so the game must go on")
        );
        assert_eq!(lock_step(&[GOOD; 4], &case(NINE_LINES)), Ok(()));
    }

    #[test]
    fn the_referee_is_doubted_when_every_engine_disagrees_in_the_same_way() {
        let doubts = |engines: &[Listed]| {
            lock_step(engines, &case(NINE_LINES))
                .unwrap_err()
                .doubts_referee
        };
        assert!(doubts(&[IMMORTAL; 3]));
        assert!(!doubts(&[IMMORTAL]) && !doubts(&[IMMORTAL, IMMORTAL, DIES_AT_ONCE]));
    }

    #[test]
    fn the_relations_compare_an_engine_only_with_itself() {
        assert_eq!(
            relations::check(&case(NINE_LINES), "frail", |case| DIES_AT_ONCE.answer(case)),
            Ok(())
        );
    }

    #[test]
    fn a_panic_is_a_finding() {
        let failure = lock_step(&[GOOD, PANICS], &case(NINE_LINES)).unwrap_err();
        assert_eq!(
            (failure.verdict, failure.expected),
            (Verdict::RuntimeError, 4)
        );
        let detail = failure.detail.unwrap().english();
        assert!(detail.starts_with("panics: ") && detail.ends_with("out of luck"));
    }

    #[test]
    fn the_relations_take_each_engine_in_turn() {
        let tripped = |engines: [Listed; 3]| {
            [1, 2, 3].map(|last_turn| {
                let case = case(&format!("5 2 1 2 1 3 1 {last_turn} D"));
                relations::check(&case, "any", |related| {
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
