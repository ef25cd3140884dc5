//! The public way in: checks of a Rust function or engine.

use std::fmt;
use std::time::Duration;

use crate::case::Case;
use crate::check::{Batches, Budget, Plan};
use crate::engine::{Engine, Listed};
use crate::generate::{Batch, covering_set, for_solutions};
use crate::oracles::OwnEngine;
use crate::referee::solve;
use crate::report::{Report, text};
use crate::subject::{Evidence, Failure, Finding, Subject, Verdict, panics};

const SEEDED_CASES: usize = 5_000;
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// Tests `solution` with the settings of [`Check::default`].
///
/// # Errors
/// The smallest case found on which it panics or answers wrongly.
///
/// ```
/// let always_straight = |case: &snakediff::Case| case.size();
/// let found = snakediff::check(always_straight).unwrap_err();
/// assert_eq!(found.case().to_string(), "2\n0\n1\n1 D\n");
/// assert_eq!((found.expected(), found.actual()), (3, Some("2")));
/// ```
pub fn check<T: fmt::Display>(
    solution: impl FnMut(&Case) -> T + Send,
) -> Result<(), Counterexample> {
    Check::default().run(solution)
}

/// Tests the engine `E` with the settings of [`Check::default`].
///
/// A referee works out what the rules demand of each second, and the engine's [`State`](crate::State)
/// must be just that.
///
/// # Errors
/// The smallest case found on which it panics or breaks a rule.
///
/// ```
/// use snakediff::{Case, Engine, State, engines::DequeGrid};
///
/// /// An engine that overlooks every apple.
/// struct Fasting(DequeGrid);
///
/// impl Engine for Fasting {
///     fn start(case: &Case) -> Self {
///         Self(DequeGrid::start(&Case::new(case.size(), vec![], case.turns().to_vec()).unwrap()))
///     }
///
///     fn step(&mut self) -> State {
///         self.0.step()
///     }
/// }
///
/// let found = snakediff::check_engine::<Fasting>().unwrap_err();
/// assert_eq!((found.second(), found.mistake()), (Some(1), Some("never-grows")));
/// ```
pub fn check_engine<E: Engine>() -> Result<(), Counterexample> {
    Check::default().run_engine::<E>()
}

/// The settings of a check: by default 5,000 cases of seed 0, and for an engine the covering set too.
///
/// In the covering set every event of the game happens at every value that the rules allow: on each cell, in
/// each second, at each length, and so on.
///
/// What is checked runs in this process, so an endless loop in it is not cut off.
///
/// ```
/// snakediff::Check::default().cases(500).seed(7).run(snakediff::solve).unwrap();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    cases: Option<u64>,
    seed: u64,
}

impl Check {
    /// Sets how many cases are tried, those of the covering set included. At least one is.
    pub fn cases(self, cases: u64) -> Self {
        Self {
            cases: Some(cases.max(1)),
            ..self
        }
    }

    /// Sets the seed of the generated cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tests `solution`, whose answer may be of any type that prints as a number.
    ///
    /// # Errors
    /// The smallest case found on which it panics or answers wrongly.
    pub fn run<T: fmt::Display>(
        &self,
        solution: impl FnMut(&Case) -> T + Send,
    ) -> Result<(), Counterexample> {
        let batches = Batch::singly(
            for_solutions(self.seed, &[]),
            self.cases.unwrap_or(SEEDED_CASES as u64),
        );
        self.search(FUNCTION, Function(solution), Box::new(batches))
    }

    /// Tests the engine `E`, as [`check_engine`] does.
    ///
    /// # Errors
    /// The smallest case found on which it panics or breaks a rule.
    pub fn run_engine<E: Engine>(&self) -> Result<(), Counterexample> {
        let engine = listed::<E>();
        let mut seeded = for_solutions(self.seed, &[]);
        let first: Vec<Case> = seeded.by_ref().take(SEEDED_CASES).collect();
        let covering = std::iter::once_with(covering_set).flatten().cloned();
        let more = seeded.take(if self.cases.is_some() { usize::MAX } else { 0 });
        let batches = Batch::singly(
            first.into_iter().chain(covering).chain(more),
            self.cases.unwrap_or(u64::MAX),
        );
        self.search(engine.name, OwnEngine(engine), Box::new(batches))
    }

    /// Tests `solution` on `case` alone, for use in a fuzz target or a proptest.
    ///
    /// A case that passes costs one call of `solution` and one game.
    ///
    /// # Errors
    /// If the case fails, the smallest one found that fails in the same way.
    ///
    /// ```
    /// let case = "9 1 5 5 2 4 D 8 L".parse()?;
    /// let found = snakediff::Check::default().run_case(&case, |case| case.size()).unwrap_err();
    /// assert_eq!(found.case().to_string(), "2\n0\n1\n1 D\n");
    /// # Ok::<(), snakediff::ReadError>(())
    /// ```
    pub fn run_case<T: fmt::Display>(
        &self,
        case: &Case,
        solution: impl FnMut(&Case) -> T + Send,
    ) -> Result<(), Counterexample> {
        judge(FUNCTION, Function(solution), case)
    }

    /// Like [`Check::run_case`], for the engine `E`.
    ///
    /// # Errors
    /// If the case fails, the smallest one found that fails in the same way.
    pub fn run_engine_case<E: Engine>(&self, case: &Case) -> Result<(), Counterexample> {
        let engine = listed::<E>();
        judge(engine.name, OwnEngine(engine), case)
    }

    fn search(
        &self,
        name: &str,
        subject: impl Subject + Send,
        batches: Batches,
    ) -> Result<(), Counterexample> {
        let examination = plan(batches).run(vec![Box::new(subject)], &());
        Counterexample::of(Report::new(name.into(), Some(self.seed), examination))
    }
}

const FUNCTION: &str = "the function";

fn listed<E: Engine>() -> Listed {
    Listed::of::<E>(std::any::type_name::<E>())
}

fn judge(name: &str, mut subject: impl Subject + Send, case: &Case) -> Result<(), Counterexample> {
    let Some(finding) = Finding::on(&mut subject, case) else {
        return Ok(());
    };
    let examination =
        plan(Box::new(std::iter::empty())).explain(vec![Box::new(subject)], finding, &());
    Counterexample::of(Report::new(name.into(), None, examination))
}

fn plan(batches: Batches) -> Plan {
    Plan {
        batches,
        budget: Budget::ALL,
        shrink_time: Some(SHRINK_TIME),
    }
}

/// A case that breaks a solution. It prints as a full report, with `{}` and `{:?}` alike.
#[derive(Clone)]
pub struct Counterexample {
    finding: Box<Finding>,
    mistake: Option<&'static str>,
    report: String,
}

impl Counterexample {
    fn of(report: Report) -> Result<(), Self> {
        let Some(finding) = report.examination.finding.clone() else {
            return Ok(());
        };
        let mistake = report.examination.mistakes().first().copied();
        Err(Self {
            finding: Box::new(finding),
            mistake,
            report: text::render(&report),
        })
    }

    /// The shrunk case.
    pub fn case(&self) -> &Case {
        &self.finding.case
    }

    /// The right answer.
    pub fn expected(&self) -> u32 {
        self.finding.failure.expected
    }

    /// A function's answer. `None` if it panicked, and for an engine.
    pub fn actual(&self) -> Option<&str> {
        (self.finding.failure.verdict == Verdict::WrongAnswer)
            .then_some(&self.finding.failure.actual)
    }

    /// The first second in which an engine broke a rule. `None` if it panicked, and for a function.
    pub fn second(&self) -> Option<u32> {
        self.finding.failure.second
    }

    /// The name of the catalogued mistake that the solution behaves like, if there is one.
    pub fn mistake(&self) -> Option<&str> {
        self.mistake
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Counterexample {}

struct Function<F>(F);

impl<T: fmt::Display, F: FnMut(&Case) -> T> Subject for Function<F> {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let expected = solve(case);
        match panics::catch(|| self.0(case).to_string()) {
            Ok(answer) if answer.trim() == expected.to_string() => None,
            Ok(answer) => Some(Failure::new(Verdict::WrongAnswer, expected, answer.trim())),
            Err(panic) => Some(panic.into_failure(expected)),
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        Some(Evidence::Answers)
    }
}
