//! Finds the mistakes of the catalogue that a subject behaves like.
//!
//! Every mistake starts as a theory, and is dropped at the first case on which it behaves differently from the subject.
//! If no single mistake is left, pairs of mistakes are tried.
//!
//! An unknown fault often mimics a known one on small cases, and a wrong name is worse than none. So a theory must
//! match on the counterexample, on the gauntlet, and on guided cases of which half trigger its mistake.

use super::observer::{Observation, Observer};
use crate::case::{Case, MAX_TIME, Side, Turn};
use crate::deadline::Deadline;
use crate::generate::{Generator, Strategy, gauntlet};
use crate::mistakes::{Fault, FaultyEngine, FaultyOutcome, Mistake};
use crate::referee::{solve, true_game};
use crate::subject::{CrashKind, Evidence, Failure, FailureKind, Finding, Subject};

/// How many guided cases that trigger a mistake are tried, and how many that do not.
const PROBES_OF_EACH_KIND: usize = 100;
/// The seed of those cases. It is fixed, so that a diagnosis does not depend on the seed of the search.
const PROBE_SEED: u64 = 3190;
/// If more theories than this fit, none is reported, since so long a list would not help.
const MAX_THEORIES: usize = 3;

/// A guess that the subject has one particular mistake, or two at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theory {
    pub mistakes: Vec<&'static Mistake>,
    /// For each of `mistakes`, the exact form of it that the subject seems to have.
    pub faults: Vec<Fault>,
}

impl Theory {
    pub fn names(&self) -> Vec<&'static str> {
        self.mistakes.iter().map(|mistake| mistake.name).collect()
    }

    /// The theory that the subject has the mistakes of both theories.
    fn with(&self, other: &Self) -> Self {
        Self {
            mistakes: [&self.mistakes[..], &other.mistakes].concat(),
            faults: [&self.faults[..], &other.faults].concat(),
        }
    }
}

/// The theories that fit a subject. There are several if different faults give the same answers.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub theories: Vec<Theory>,
}

impl Diagnosis {
    /// The theory, if just one fits. Of several, none is preferred.
    pub fn sole_theory(&self) -> Option<&Theory> {
        self.theories.first().filter(|_| self.theories.len() == 1)
    }

    /// The names of the mistakes of the sole theory. There are none if no theory fits, or several fit equally.
    pub fn mistake_names(&self) -> Vec<&'static str> {
        self.sole_theory().map(Theory::names).unwrap_or_default()
    }
}

/// The diagnosis of a subject that is known to have this mistake.
impl From<&'static Mistake> for Diagnosis {
    fn from(mistake: &'static Mistake) -> Self {
        Self {
            theories: vec![Theory {
                mistakes: vec![mistake],
                faults: vec![mistake.fault],
            }],
        }
    }
}

/// Finds the theories that fit the subject of `finding`. Returns `None` if the deadline passes first.
pub fn diagnose<S: Subject>(
    subjects: &mut [S],
    evidence: Evidence,
    finding: &Finding<S::Details>,
    deadline: Deadline,
) -> Option<Diagnosis> {
    let Finding { case, failure } = finding.clone();
    let mut tester = TheoryTester {
        counterexample: Observation {
            case,
            expected: failure.expected,
            failure: Some(failure.split().0),
        },
        observer: Observer::new(subjects, deadline),
        evidence,
        engine: FaultyEngine::default(),
    };
    let forms = |mistake: &'static Mistake| {
        mistake.forms.iter().map(move |&fault| Theory {
            mistakes: vec![mistake],
            faults: vec![fault],
        })
    };
    let singles: Vec<Theory> = Mistake::all().iter().flat_map(forms).collect();
    let mut theories = tester.survivors(singles.clone())?;
    if theories.is_empty() {
        let pairs = singles.iter().enumerate().flat_map(|(at, one)| {
            singles[at..]
                .iter()
                .filter(|other| other.mistakes != one.mistakes)
                .map(|other| one.with(other))
        });
        theories = tester.survivors(pairs.collect())?;
    }

    // A theory that predicts the exact answer is better than one that is a second off.
    let mut is_exact = |theory: &Theory| {
        let answer = tester.engine.play(&theory.faults, &finding.case).answer();
        answer.is_some_and(|answer| answer.to_string() == finding.failure.actual)
    };
    if theories.iter().any(&mut is_exact) {
        theories.retain(is_exact);
    }
    let mut distinct: Vec<Theory> = Vec::new();
    for theory in theories {
        if distinct
            .iter()
            .all(|known| known.mistakes != theory.mistakes)
        {
            distinct.push(theory);
        }
    }
    Some(Diagnosis {
        theories: if distinct.len() <= MAX_THEORIES {
            distinct
        } else {
            Vec::new()
        },
    })
}

/// Compares theories with what a subject does.
struct TheoryTester<'a, S> {
    counterexample: Observation,
    observer: Observer<'a, S>,
    evidence: Evidence,
    engine: FaultyEngine,
}

impl<S: Subject> TheoryTester<'_, S> {
    /// Returns those of `theories` that match the subject on every case tried. `None` if the deadline passes first.
    fn survivors(&mut self, mut theories: Vec<Theory>) -> Option<Vec<Theory>> {
        let counterexample = self.counterexample.clone();
        theories.retain(|theory| self.explains(theory, &counterexample));
        self.eliminate(&mut theories, gauntlet())?;
        let mut probed: Vec<&Mistake> = Vec::new();
        while let Some((&mistake, &fault)) = (theories.iter())
            .flat_map(|theory| theory.mistakes.iter().zip(&theory.faults))
            .find(|(mistake, _)| !probed.contains(mistake))
        {
            probed.push(mistake);
            let probes = self.probes(fault);
            self.eliminate(&mut theories, &probes)?;
        }
        Some(theories)
    }

    /// Drops each theory that differs from the subject on any of `cases`. `None` if the deadline passes first.
    fn eliminate(&mut self, theories: &mut Vec<Theory>, cases: &[Case]) -> Option<()> {
        // The cases run a few at a time, so that none is run once every theory has been dropped.
        for cases in cases.chunks(20) {
            if theories.is_empty() {
                break;
            }
            let seen =
                Some(self.observer.observe(cases)).filter(|seen| seen.len() == cases.len())?;
            theories.retain(|theory| {
                seen.iter()
                    .flatten()
                    .all(|seen| self.explains(theory, seen))
            });
        }
        Some(())
    }

    /// Guided cases that test for `fault`. About half of them trigger it.
    fn probes(&mut self, fault: Fault) -> Vec<Case> {
        let mut generator = Generator::default();
        let mut kinds = [Vec::new(), Vec::new()];
        // The rarest mistakes strike in about one case in a thousand.
        for index in 0..30_000 {
            let case = generator.numbered(Strategy::Guided, PROBE_SEED, index);
            let trips = self.engine.play(&[fault], case).answer() != Some(solve(case));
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
        // A turn after death changes nothing for most faults, but does for one that waits for the last turn.
        for case in tripping.iter_mut().skip(1).step_by(10) {
            case.end_turns_with(Turn::new(MAX_TIME - 1, Side::Left));
        }
        [tripping, passing].concat()
    }

    /// Whether a subject with the faults of `theory` would do just what was `seen`.
    fn explains(&mut self, theory: &Theory, seen: &Observation) -> bool {
        let outcome = self.engine.play(&theory.faults, &seen.case);
        if self.evidence == Evidence::States {
            let truth = true_game(&seen.case).trace;
            let pairs = self.engine.played().states().iter().zip(truth.states());
            let first_wrong = pairs
                .zip(0..)
                .find(|((state, expected), _)| state != expected);
            let foretold = first_wrong
                .map(|((&state, &expected), second)| (Some(second), Some((expected, state))));
            return matches!(outcome, FaultyOutcome::Answer(_) | FaultyOutcome::Endless)
                && foretold
                    == seen
                        .failure
                        .as_ref()
                        .map(|failure| (failure.second, failure.states));
        }
        match &seen.failure {
            None => outcome.answer() == Some(seen.expected),
            Some(failure) => {
                outcome.answer() != Some(seen.expected) && fails_like(theory, outcome, failure)
            }
        }
    }
}

/// Whether a program whose game has the faulty `outcome` could fail with `failure`.
fn fails_like(theory: &Theory, outcome: FaultyOutcome, failure: &Failure) -> bool {
    let is_wrong_answer = failure.kind == FailureKind::WrongAnswer;
    match outcome {
        FaultyOutcome::Answer(answer) => is_wrong_answer && failure.actual == answer.to_string(),
        // A program that gives up prints its clock, or something that is no second at all.
        FaultyOutcome::GivesUp(clock) if is_wrong_answer => !failure
            .actual
            .parse::<u32>()
            .is_ok_and(|answer| answer > 0 && answer.abs_diff(clock) > 1),
        // A program that has used up a made-up last turn may also crash by looking for the next one.
        FaultyOutcome::GivesUp(_) => {
            failure.crash.is_some()
                && matches!(theory.mistakes[..], [only] if matches!(only.forms[..], [Fault::GivesUp(_)]))
        }
        FaultyOutcome::Endless => matches!(
            failure.kind,
            FailureKind::Timeout | FailureKind::MemoryLimit
        ),
        // A table with room for 1,000 seconds overflows just when a stack would. So a crash with no reason is not
        // enough here.
        FaultyOutcome::Crash(crash) if crash.kind() == CrashKind::TooDeep => {
            failure.crash == Some(CrashKind::TooDeep)
        }
        FaultyOutcome::Crash(crash) => {
            [Some(crash.kind()), Some(CrashKind::Unexplained)].contains(&failure.crash)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::FaultySubject;
    use crate::trace::{Game, Heading};

    /// Each theory, as its names joined by `+`.
    fn diagnosed(mut subject: impl Subject) -> Vec<String> {
        let finding = gauntlet()
            .iter()
            .find_map(|case| Finding::on(&mut subject, case))
            .unwrap();
        let diagnosis = diagnose(&mut [subject], Evidence::Answers, &finding, Deadline::NEVER);
        diagnosis
            .unwrap()
            .theories
            .iter()
            .map(|theory| theory.names().join("+"))
            .collect()
    }

    #[test]
    fn every_mistake_is_told_from_all_but_its_twin() {
        let twins = [
            ["never-grows", "never-bites"],
            ["one-bad-turn-right-d", "always-turns-left"],
        ];
        for mistake in Mistake::all() {
            let name = [mistake.name];
            let expected = twins
                .iter()
                .find(|twins| twins.contains(&name[0]))
                .map_or(&name[..], |twins| twins);
            assert_eq!(diagnosed(FaultySubject::new(mistake.fault)), expected);
        }
    }

    #[test]
    fn variants_and_pairs_are_named() {
        use Heading::*;
        assert_eq!(
            diagnosed(FaultySubject::new(Fault::TurnListOverrun { grace: 1 })),
            ["turn-list-overrun"]
        );
        assert_eq!(
            diagnosed(FaultySubject::new(Fault::TailByNeighbour([
                Up, Down, Left, Right
            ]))),
            ["tail-by-neighbour"]
        );
        assert_eq!(
            diagnosed(FaultySubject::with(vec![
                Fault::TailMovesFirst,
                Fault::AppleStays
            ])),
            ["apple-stays+tail-moves-first"]
        );
    }

    /// A catalogued mistake, whose failures are then tampered with.
    struct Mimic(FaultySubject, fn(&Case, Failure) -> Option<Failure>);

    impl Subject for Mimic {
        type Details = ();

        fn judge(&mut self, game: &Game<'_>) -> Option<Failure> {
            self.0
                .judge(game)
                .and_then(|failure| self.1(game.case, failure))
        }
    }

    #[test]
    fn a_fault_that_only_resembles_a_mistake_gets_no_name() {
        let mimic = |name, change| {
            diagnosed(Mimic(
                FaultySubject::new(Mistake::named(name).unwrap().fault),
                change,
            ))
            .join(", ")
        };
        assert_eq!(
            mimic("start-cell-free", |case, failure| (case.size() < 13)
                .then_some(failure)),
            ""
        );
        assert_eq!(
            mimic("start-cell-free", |_, failure| Some(Failure {
                actual: "5".into(),
                ..failure
            })),
            ""
        );
        assert_eq!(
            mimic("too-deep-recursion", |_, failure| Some(
                failure.with_crash(CrashKind::BadLookup)
            )),
            ""
        );
        assert_eq!(
            mimic("too-deep-recursion", |_, failure| Some(
                failure.with_crash(CrashKind::Unexplained)
            )),
            ""
        );
        assert_eq!(
            mimic("turn-list-overrun", |_, failure| Some(
                failure.with_crash(CrashKind::Other)
            )),
            ""
        );
        let silent = |_: &Case, failure| {
            Some(Failure {
                actual: String::new(),
                ..failure
            })
        };
        assert_eq!(mimic("gives-up-early-nn", silent), "gives-up-early-nn");
    }
}
