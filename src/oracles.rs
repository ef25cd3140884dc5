//! The properties that the engines must have. The fuzz targets, the tests, `repro` and `check` all call these.

use crate::case::Case;
use crate::engine::Listed;
use crate::engines;
use crate::referee::{Breach, Referee, solve};
use crate::relations;
use crate::subject::{Evidence, Failure, Subject, Verdict, panics};
use crate::words::{Label, Message, Say};

/// Whether a property holds of a case, or else how it fails.
pub type Holds = Result<(), Box<Failure>>;

/// In every second, each engine has the state that the rules demand.
pub fn differential(case: &Case) -> Holds {
    catching_panics(case, || lock_step(engines::ALL, case))
}

/// An engine's answers to this case and to related ones compare as they must.
pub fn metamorphic(case: &Case) -> Holds {
    catching_panics(case, || {
        let engine = engine_for(case, engines::ALL);
        relations::check(case, engine.name, engine.answer)
    })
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
        metamorphic(case)
    } else {
        Ok(())
    }
}

fn catching_panics(case: &Case, property: impl FnOnce() -> Holds) -> Holds {
    panics::catch(property).unwrap_or_else(|panic| Err(Box::new(panic.into_failure(solve(case)))))
}

/// Fails at the earliest second in which an engine leaves the true game, and names all that go that way.
///
/// An engine that would play for ever is stopped in the second when the true game ends.
fn lock_step(engines: &[Listed], case: &Case) -> Holds {
    let referee = Referee::of(case);
    let game = referee.game();
    let mut differences = Vec::new();
    for engine in engines {
        if let Some(difference) = (engine.first_difference)(case, game.states()) {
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
    let mut failure = Failure::new(Verdict::RuleBroken, game.seconds(), actual)
        .of_kind(format!("{names}: {}", breach.rule()))
        .because(Message::joined(
            ": ",
            [Message::quoting(names), breach.into()],
        ))
        .in_second(second);
    failure.state = Some(reported);
    Err(Box::new(failure))
}

/// The relations take one engine for each case, always the same, so that a finding replays.
fn engine_for(case: &Case, engines: &[Listed]) -> Listed {
    engines[(case.apples().len() + case.last_turn_time() as usize) % engines.len()]
}

/// A property as a subject, to be searched and shrunk.
pub struct Property(pub fn(&Case) -> Holds);

impl Subject for Property {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        self.0(case).err().map(|failure| *failure)
    }
}

/// Somebody's own engine, in lock step with the referee.
pub struct OwnEngine(pub Listed);

impl Subject for OwnEngine {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let holds = catching_panics(case, || lock_step(&[self.0], case));
        holds.err().map(|failure| *failure)
    }

    fn evidence(&self) -> Option<Evidence> {
        Some(Evidence::States)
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
        let detail = failure.detail.unwrap().english();
        assert!(detail.starts_with("immortal, immortal: the head runs into the snake at (1, 1)"));
    }

    #[test]
    fn the_engine_that_goes_wrong_first_is_blamed() {
        let failure =
            lock_step(&[IMMORTAL, GOOD, GOOD, DIES_AT_ONCE], &case(NINE_LINES)).unwrap_err();
        assert_eq!(
            (failure.second, failure.kind.as_str()),
            (Some(1), "frail: survival")
        );
        assert_eq!(lock_step(&[GOOD; 4], &case(NINE_LINES)), Ok(()));
    }

    #[test]
    fn the_relations_compare_an_engine_only_with_itself() {
        assert_eq!(
            relations::check(&case(NINE_LINES), "frail", DIES_AT_ONCE.answer),
            Ok(())
        );
    }

    #[test]
    fn a_users_engine_is_checked_alone_and_its_state_is_kept() {
        let mut own = OwnEngine(DIES_AT_ONCE);
        let state = own.judge(&case(NINE_LINES)).unwrap().state.unwrap();
        assert_eq!(
            (state.ending, own.evidence()),
            (Some(Ending::Wall), Some(Evidence::States))
        );
    }

    #[test]
    fn an_engine_that_fails_only_once_is_still_named() {
        use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
        static HAS_PLAYED: AtomicBool = AtomicBool::new(false);
        let fails_once = Listed {
            name: "once",
            first_difference: |_, _| (!HAS_PLAYED.swap(true, Relaxed)).then_some((1, State::START)),
            ..GOOD
        };
        assert_eq!(
            lock_step(&[fails_once], &case(NINE_LINES))
                .unwrap_err()
                .kind,
            "once: move"
        );
    }

    #[test]
    fn a_panic_is_a_finding() {
        let failure = OwnEngine(PANICS).judge(&case(NINE_LINES)).unwrap();
        assert_eq!(
            (failure.verdict, failure.expected),
            (Verdict::RuntimeError, 4)
        );
        assert!(failure.detail.unwrap().english().contains("out of luck"));
    }

    #[test]
    fn the_relations_take_each_engine_in_turn() {
        let tripped = |engines: [Listed; 3]| {
            [1, 2, 3].map(|last_turn| {
                let case = case(&format!("5 2 1 2 1 3 1 {last_turn} D"));
                relations::check(&case, "any", engine_for(&case, &engines).answer).is_err()
            })
        };
        let bad = NEEDS_SORTED_APPLES;
        assert_eq!(tripped([bad, GOOD, GOOD]), [true, false, false]);
        assert_eq!(tripped([GOOD, bad, GOOD]), [false, true, false]);
        assert_eq!(tripped([GOOD, GOOD, bad]), [false, false, true]);
    }
}
