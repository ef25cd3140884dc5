//! Names the catalogued mistake that a subject makes, or none.
//!
//! An unknown fault often mimics a known one on small cases, and a wrong diagnosis is worse than
//! none. So the subject must fail on just the same cases as the mistake, in the same way, over
//! the counterexample, the gauntlet, and guided cases of which half trip the mistake.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::case::Case;
use crate::generate::{Generator, Strategy, gauntlet};
use crate::mistakes::{Fault, FaultyEngine, Mistake, Outcome, Symptom, catalogue};
use crate::oracle::Referee;
use crate::subject::interrupt::Deadline;
use crate::subject::{Failure, Finding, Progress, Team, Verdict};

const PROBES_OF_EACH_KIND: usize = 100;
/// Fixed, so that a diagnosis does not depend on the seed of the search.
const PROBE_SEED: u64 = 3190;

#[derive(Clone, Copy, Debug)]
pub struct Diagnosis {
    pub mistake: &'static Mistake,
    /// The form of the mistake that the subject has.
    pub fault: Fault,
}

impl From<&'static Mistake> for Diagnosis {
    fn from(mistake: &'static Mistake) -> Self {
        Self { mistake, fault: mistake.fault }
    }
}

/// Gives `None` too if the deadline passes first.
pub fn diagnose(
    team: &mut Team,
    finding: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Option<Diagnosis> {
    let forms = |mistake: &'static Mistake| {
        mistake.fault.forms().into_iter().map(move |fault| Diagnosis { mistake, fault })
    };
    let mut suspects: Vec<_> = catalogue().iter().flat_map(forms).collect();
    let mut engine = FaultyEngine::default();
    let Finding { case, failure } = finding;
    suspects.retain(|suspect| explains(&mut engine, suspect.fault, case, failure.expected, Some(failure)));

    progress.tell(format_args!("comparing with the catalogue of mistakes"));
    suspects = eliminate(team, suspects, gauntlet(), deadline);
    let mut probed: Vec<&Mistake> = Vec::new();
    while let Some(&next) = suspects.iter().find(|suspect| !probed.contains(&suspect.mistake)) {
        probed.push(next.mistake);
        suspects = eliminate(team, suspects, &probes(next.fault), deadline);
    }

    // A mistake that foretells every answer says more than one that foretells only the failures.
    if suspects.iter().any(|suspect| suspect.fault.symptom() == Symptom::SameAnswer) {
        suspects.retain(|suspect| suspect.fault.symptom() == Symptom::SameAnswer);
    }
    suspects.first().copied().filter(|first| suspects.iter().all(|other| other.mistake == first.mistake))
}

/// Guided cases: as many that trip the fault as do not, if there are such.
fn probes(fault: Fault) -> Vec<Case> {
    let (mut generator, mut referee, mut engine) =
        (Generator::default(), Referee::default(), FaultyEngine::default());
    let mut kinds = [Vec::new(), Vec::new()];
    // The rarest mistakes strike in about one case in a hundred.
    for index in 0..30_000 {
        let case = generator.numbered(Strategy::Guided, PROBE_SEED, index);
        let trips = engine.play(fault, case) != Outcome::Answer(referee.play(case).seconds());
        let kind: &mut Vec<Case> = &mut kinds[usize::from(trips)];
        if kind.len() < 2 * PROBES_OF_EACH_KIND {
            kind.push(case.clone());
        }
        if kinds.iter().all(|kind| kind.len() >= PROBES_OF_EACH_KIND) {
            break;
        }
    }
    let [mut passing, mut tripping] = kinds;
    passing.truncate(PROBES_OF_EACH_KIND);
    tripping.truncate(2 * PROBES_OF_EACH_KIND - passing.len());
    [passing, tripping].concat()
}

/// The suspects that explain what the subject does on every one of `cases`.
fn eliminate(
    team: &mut Team,
    suspects: Vec<Diagnosis>,
    cases: &[Case],
    deadline: Deadline,
) -> Vec<Diagnosis> {
    let cleared = AtomicBool::new(suspects.is_empty());
    let (suspects, next) = (Mutex::new(suspects), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for subject in team {
            scope.spawn(|| {
                let mut engine = FaultyEngine::default();
                while let Some(case) =
                    cases.get(next.fetch_add(1, Relaxed)).filter(|_| !cleared.load(Relaxed))
                {
                    let failure =
                        subject.judge_hastily(case).filter(|failure| failure.verdict != Verdict::ExtraOutput);
                    let expected = subject.true_game().seconds();
                    let mut suspects = suspects.lock().expect("no thread panics");
                    suspects.retain(|suspect| {
                        !deadline.has_passed()
                            && explains(&mut engine, suspect.fault, case, expected, failure.as_ref())
                    });
                    cleared.store(suspects.is_empty(), Relaxed);
                }
            });
        }
    });
    suspects.into_inner().expect("no thread panics")
}

/// Whether a program with `fault` would do on `case` what the subject did.
fn explains(
    engine: &mut FaultyEngine,
    fault: Fault,
    case: &Case,
    expected: u32,
    failure: Option<&Failure>,
) -> bool {
    let outcome = engine.play(fault, case);
    let trips = outcome != Outcome::Answer(expected);
    let Some(Failure { verdict, actual, kind, .. }) = failure else { return !trips };
    trips
        && match (fault.symptom(), outcome) {
            (Symptom::SomeFailure, _) => matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
            (Symptom::SomeCrash, _) => {
                // A table with a place for each of 1,000 seconds overflows just when a stack would.
                let is_overrun =
                    ["Index", "buffer-overflow", "out of bounds"].iter().any(|word| kind.contains(word));
                matches!(verdict, Verdict::RuntimeError | Verdict::UndefinedBehaviour)
                    && !(is_overrun && matches!(fault, Fault::TooDeepRecursion { .. }))
            }
            (Symptom::SameAnswer, Outcome::Answer(answer)) => {
                *verdict == Verdict::WrongAnswer && *actual == answer.to_string()
            }
            (Symptom::SameAnswer, _) => matches!(verdict, Verdict::Timeout | Verdict::MemoryLimit),
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::{Planted, named};
    use crate::subject::Subject;
    use crate::trace::Trace;

    fn diagnosed(mut subject: Box<dyn Subject + Send>) -> Option<&'static str> {
        let finding = gauntlet().iter().find_map(|case| Finding::on(&mut *subject, case)).unwrap();
        diagnose(&mut vec![subject], &finding, Deadline::NEVER, &()).map(|found| found.mistake.name.as_str())
    }

    #[test]
    fn every_mistake_is_told_from_all_the_others() {
        for mistake in catalogue() {
            assert_eq!(diagnosed(Box::new(Planted::new(mistake.fault))), Some(mistake.name.as_str()));
        }
        assert_eq!(
            diagnosed(Box::new(Planted::new(Fault::TurnListOverrun { grace: 1 }))),
            Some("turn-list-overrun")
        );
    }

    /// A catalogued mistake, whose failures are then tampered with.
    struct Mimic(Planted, fn(&Case, Failure) -> Option<Failure>);

    impl Subject for Mimic {
        fn judge(&mut self, case: &Case) -> Option<Failure> {
            self.0.judge(case).and_then(|failure| self.1(case, failure))
        }

        fn true_game(&self) -> &Trace {
            self.0.true_game()
        }
    }

    #[test]
    fn a_fault_that_only_resembles_a_mistake_gets_no_name() {
        let mimic =
            |name, change| diagnosed(Box::new(Mimic(Planted::new(named(name).unwrap().fault), change)));
        assert_eq!(mimic("start-cell-free", |case, failure| (case.size() < 13).then_some(failure)), None);
        assert_eq!(
            mimic("start-cell-free", |_, failure| Some(Failure { actual: "5".into(), ..failure })),
            None
        );
        assert_eq!(mimic("too-deep-recursion", |_, failure| Some(failure.of_kind("IndexError"))), None);
        let silent = |_: &Case, failure| Some(Failure { actual: String::new(), ..failure });
        assert_eq!(mimic("gives-up-early-nn", silent), Some("gives-up-early-nn"));
    }
}
