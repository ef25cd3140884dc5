//! The harness for Rust functions.

use std::fmt;
use std::time::Duration;

use crate::campaign::{Batches, Plan};
use crate::case::Case;
use crate::generate::Batch;
use crate::oracle::Referee;
use crate::program::Options;
use crate::report::{self, Report};
use crate::subject::{Failure, Finding, Subject, Verdict, panics};
use crate::trace::Trace;

/// The right answer: the second in which the game ends.
///
/// ```
/// assert_eq!(snakediff::solve(&"5 0 1 4 D".parse()?), 9);
/// # Ok::<(), snakediff::ReadError>(())
/// ```
pub fn solve(case: &Case) -> u32 {
    Referee::default().play(case).seconds()
}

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
pub fn check<T: fmt::Display>(solution: impl FnMut(&Case) -> T + Send) -> Result<(), Counterexample> {
    Check::default().run(solution)
}

/// The settings of a check: by default 5,000 cases of seed 0.
///
/// ```
/// snakediff::Check::default().cases(500).seed(7).run(snakediff::solve).unwrap();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    cases: u64,
    seed: u64,
}

impl Default for Check {
    fn default() -> Self {
        Self { cases: 5_000, seed: 0 }
    }
}

impl Check {
    /// Sets how many cases are tried. At least one is.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: cases.max(1), ..self }
    }

    /// Sets the seed of the generated cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tests `solution`, whose answer may be of any type that prints as a number.
    ///
    /// It runs in this process, so an endless loop in it is not cut off.
    ///
    /// # Errors
    /// The smallest case found on which it panics or answers wrongly.
    pub fn run<T: fmt::Display>(
        &self,
        solution: impl FnMut(&Case) -> T + Send,
    ) -> Result<(), Counterexample> {
        let batches = || Box::new(Batch::for_solutions(self.seed, self.cases)) as Batches;
        let plan = Plan {
            batches: &batches,
            seed: Some(self.seed),
            time: None,
            jobs: 1,
            shrink_time: Some(Duration::from_secs(10)),
            options: Options::default(),
        };
        let function = Function { solution, referee: Referee::default() };
        let examination = plan.run(vec![Box::new(function)], batches(), None, true, &());
        let Some(finding) = examination.finding.clone() else { return Ok(()) };
        let mistake = examination.diagnosis.map(|diagnosis| diagnosis.mistake.name.as_str());
        let text = report::text::render(&Report::new("the function".into(), plan.seed, examination));
        Err(Counterexample {
            finding: Box::new(finding),
            mistake,
            report: anstream::adapter::strip_str(&text).to_string(),
        })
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
    /// The shrunk case.
    pub fn case(&self) -> &Case {
        &self.finding.case
    }

    /// The right answer.
    pub fn expected(&self) -> u32 {
        self.finding.failure.expected
    }

    /// The solution's answer, or `None` if it panicked.
    pub fn actual(&self) -> Option<&str> {
        (self.finding.failure.verdict == Verdict::WrongAnswer).then_some(&self.finding.failure.actual)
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

struct Function<F> {
    solution: F,
    referee: Referee,
}

impl<T: fmt::Display, F: FnMut(&Case) -> T> Subject for Function<F> {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let expected = self.referee.play(case).seconds();
        match panics::catch(|| (self.solution)(case).to_string()) {
            Ok(answer) if answer.trim() == expected.to_string() => None,
            Ok(answer) => Some(Failure::new(Verdict::WrongAnswer, expected, answer.trim())),
            Err(panic) => {
                Some(Failure::new(Verdict::RuntimeError, expected, "").of_kind(&panic.place).because(panic))
            }
        }
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}
