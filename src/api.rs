//! The documented way to check a Rust function or engine: [`check`], [`check_engine`] and [`Check`].
//!
//! Each check wraps the user's code as a subject, and runs it through the `check` module. A failure comes back as a
//! [`Counterexample`], which holds the finished report. The `fuzz` module uses the same subjects.

use std::any::type_name;
use std::fmt;
use std::io::Write;
use std::sync::Once;
use std::time::{Duration, Instant};

use crate::case::Case;
use crate::check::{CaseBatches, CheckNote, CheckPlan, CheckResult, SearchBudget};
use crate::deadline::{CancelToken, Clock};
use crate::engine::{DynEngine, Engine};
use crate::generate::{
    CaseBatch, covering_set, games_in_a_row, solution_cases, suggest_to_proptest,
};
use crate::oracles::lock_step;
use crate::panics;
use crate::progress::{Progress, Stage};
use crate::report::text;
use crate::subject::{Evidence, Failure, FailureKind, Finding, InProcess};
use crate::trace::Game;
use crate::watchdog::{Playing, StallCause, TIME_FOR_A_CALL, thread_cpu_time};

/// How many generated cases a check tries by default.
const SEEDED_CASES: usize = 5_000;
/// The limit on shrinking. It counts the CPU time of the shrinking thread alone, so that other tests cannot use it up.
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
/// The smallest case found on which it panics or breaks a rule, or the first on which it never returns.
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
/// After the 5,000 cases and the covering set come about 65,000 tiny games, which expose state that is kept from one game to the next. A failure that
/// depends on earlier games is reported as that, and is not shrunk.
///
/// What is checked runs in this process. [`Check::run_engine`] reports an engine that spends 5 s of CPU time in one call,
/// and leaves its thread running. In the other checks an endless loop is not cut off.
///
/// Code that calls `exit`, aborts or overflows its stack leaves no way to return an error. Its name and its case are
/// printed on standard error, and the process is aborted. On Windows only `exit` is reported in that way.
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
    /// Sets how many seeded cases are tried. At least one is.
    ///
    /// With fewer than the default 5,000, the check is a quick one, without the covering set and the games in a row.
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
        let batches = self.batches(std::iter::empty());
        let result = plan(batches).run(&mut [function_subject(solution)], &SlownessHint::new());
        Counterexample::of(FUNCTION, Some(self.seed), result)
    }

    /// Tests the engine `E`, as [`check_engine`] does.
    ///
    /// # Errors
    /// The smallest case found on which it panics or breaks a rule, or the case on which it hangs.
    pub fn run_engine<E: Engine>(&self) -> Result<(), Counterexample> {
        let batches = self.batches(std::iter::once_with(covering_set).flatten().cloned());
        let (result, watchdog) = plan(batches).run_watched(
            vec![engine_subject::<E>()],
            TIME_FOR_A_CALL,
            SlownessHint::new(),
        );
        let outcome = Counterexample::of(type_name::<E>(), Some(self.seed), result);
        if let Err(found) = &outcome
            && let Some(StallCause::Died(_)) = found.finding.failure.stall()
        {
            // A test runner would capture `eprint!`, and show it only if the test came to an end.
            let _ = std::io::stderr().write_all(format!("\n{found}\n").as_bytes());
            watchdog.end_process();
        }
        outcome
    }

    /// Tests `solution` on `case` alone, for use in a proptest or with cases of your own.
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
        check_one_case(FUNCTION, function_subject(solution), case)
    }

    /// Like [`Check::run_case`], for the engine `E`.
    ///
    /// # Errors
    /// If the case fails, the smallest one found that fails in the same way.
    pub fn run_engine_case<E: Engine>(&self, case: &Case) -> Result<(), Counterexample> {
        check_one_case(type_name::<E>(), engine_subject::<E>(), case)
    }

    /// The cases of a check, in order: the default number of seeded cases, then `fixed`, then the games in a row, and
    /// then any further seeded cases. A check of fewer cases than the default gets only seeded ones.
    fn batches(&self, fixed: impl Iterator<Item = Case> + Send + 'static) -> CaseBatches {
        let seeded = || solution_cases(self.seed, &[]);
        let count = self.cases.unwrap_or(SEEDED_CASES as u64);
        let Some(more) = count.checked_sub(SEEDED_CASES as u64) else {
            return Box::new(CaseBatch::singly(seeded(), count));
        };
        let usual = seeded()
            .take(SEEDED_CASES)
            .chain(fixed)
            .chain(games_in_a_row());
        Box::new(
            usual
                .map(CaseBatch::One)
                .chain(CaseBatch::singly(seeded().skip(SEEDED_CASES), more)),
        )
    }
}

/// Prints a hint on how to speed up a check that has run for long, since a test shows nothing while it runs. The field
/// is the time at which the check began.
struct SlownessHint(Instant);

impl SlownessHint {
    const AFTER: Duration = Duration::from_secs(20);

    fn new() -> Self {
        Self(Instant::now())
    }
}

impl Progress for SlownessHint {
    fn update(&self, stage: Stage) {
        // A test binary may run many checks, and one hint is enough for them all.
        static SAID: Once = Once::new();
        if let Stage::Searching { cases } = stage
            && cfg!(debug_assertions)
            && self.0.elapsed() > Self::AFTER
        {
            let hint = "If the build is not optimised, set `opt-level = 1` under `[profile.test]` in Cargo.toml.";
            SAID.call_once(|| {
                _ = writeln!(
                    std::io::stderr(),
                    "snakediff: still checking, after {cases} cases. {hint}"
                )
            });
        }
    }
}

/// The name that a report gives to a user's function.
const FUNCTION: &str = "the function";

/// The subject for the engine `E`, which fails if any of its states differs from the referee's.
pub(crate) fn engine_subject<E: Engine>() -> InProcess<'static> {
    let engine = DynEngine::of::<E>(type_name::<E>());
    InProcess::new(move |game| lock_step(&[engine], game)).explained_by(Evidence::States)
}

/// The subject for a function, which fails if it panics or its answer differs from the referee's.
pub(crate) fn function_subject<'a, T: fmt::Display>(
    mut solution: impl FnMut(&Case) -> T + Send + 'a,
) -> InProcess<'a> {
    let is_right = move |game: &Game<'_>| {
        let (case, expected) = (game.case, game.answer());
        let call = || {
            let _playing = Playing::start(FUNCTION, case);
            solution(case).to_string()
        };
        let failure = match panics::catch(call) {
            Ok(answer) if answer.trim() == expected.to_string() => return Ok(()),
            Ok(answer) => Failure::new(FailureKind::WrongAnswer, expected, answer.trim()),
            Err(panic) => Failure::of_panic(panic, expected),
        };
        Err(Box::new(failure))
    };
    InProcess::new(is_right).explained_by(Evidence::Answers)
}

/// Judges `case` alone, and shrinks and diagnoses it if it fails. `name` is the subject's name in the report.
fn check_one_case(
    name: &str,
    mut subject: InProcess<'_>,
    case: &Case,
) -> Result<(), Counterexample> {
    let Some(finding) = Finding::on(&mut subject, case) else {
        return Ok(());
    };
    Counterexample::of(name, None, explain(subject, finding))
        .inspect_err(|found| suggest_to_proptest(case, found.case()))
}

/// Shrinks and diagnoses a failure that has already been found.
pub(crate) fn explain(subject: InProcess<'_>, finding: Finding) -> CheckResult {
    plan(Box::new(std::iter::empty())).explain(&mut [subject], finding, &())
}

/// The plan of every check in this process: all of `batches`, with no time limit on the search.
fn plan(batches: CaseBatches) -> CheckPlan {
    CheckPlan {
        batches,
        budget: SearchBudget::ALL,
        shrink_time: Some(Clock::Work(thread_cpu_time).limit(SHRINK_TIME)),
        work_clock: Clock::Wall,
        cancel: CancelToken::NEVER,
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
    /// Turns the result of a check into `Ok` for a pass, or else into the counterexample with its report.
    fn of(name: &str, seed: Option<u64>, mut result: CheckResult) -> Result<(), Self> {
        let Some(finding) = result.finding.clone() else {
            return Ok(());
        };
        if result.needs_other_games() {
            result.notes.push(CheckNote::RepeatTheCheck);
        }
        let mistake = result.diagnosis.mistake_names().first().copied();
        Err(Self {
            finding: Box::new(finding),
            mistake,
            report: text::render(name, seed, &result),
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
        let failure = &self.finding.failure;
        (failure.second.is_none() && failure.crash.is_none() && failure.stall().is_none())
            .then_some(&failure.actual)
    }

    /// The first second in which an engine broke a rule. `None` if it panicked, and for a function.
    pub fn second(&self) -> Option<u32> {
        self.finding.failure.second
    }

    /// The name of the catalogued mistake that the solution behaves like. `None` if none fits, or several do equally.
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
