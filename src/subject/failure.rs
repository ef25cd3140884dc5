//! How a subject fails on one case, as plain data. The search finds a [`Failure`], the shrinker keeps it alike, and the
//! report puts it into words.

use std::fmt;

use super::cause::{Cause, CrashKind, Flakiness};
use crate::engine::State;
use crate::panics::Panic;
use crate::watchdog::StallCause;

/// What a property returns for one case: `Ok` if the property holds, and otherwise how it fails.
pub type PropertyResult = Result<(), Box<Failure>>;

/// The broad kinds of failure. The name of each is the first word of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    WrongAnswer,
    RuntimeError,
    Timeout,
    MemoryLimit,
    /// An engine's state differs from the referee's, or its answers break a relation.
    RuleBroken,
    /// The same case does not always give the same result.
    Flaky,
    /// The answer was not wrong, but the run has some other flaw, such as debug prints. A search goes on past such a
    /// failure, and reports it only if it finds nothing worse.
    Minor,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::RuleBroken => "rule-broken",
            Self::Flaky => "flaky",
            Self::Minor => "minor",
        })
    }
}

/// How a subject fails on one case. `D` is the subject's own [`Details`](super::Subject::Details).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure<D = ()> {
    pub kind: FailureKind,
    /// Tells failures of one kind apart, so that shrinking does not slip from one fault to another. It may be the name
    /// of an engine, of an exception or of a signal.
    pub signature: String,
    /// The right answer.
    pub expected: u32,
    /// The subject's answer, which is empty if it gave none.
    pub actual: String,
    pub cause: Option<Cause>,
    /// The first second that went wrong, if the subject's game can be seen.
    pub second: Option<u32>,
    /// For an engine, the state that the referee demanded in that second, and the state that the engine reported.
    pub states: Option<(State, State)>,
    pub crash: Option<CrashKind>,
    /// Set if the failure depends on earlier games in the same process, so that its case alone reproduces nothing.
    pub flakiness: Option<Flakiness>,
    /// The run was cut off before it gave its answer, so the case counts as neither right nor wrong.
    pub is_unchecked: bool,
    pub details: D,
}

impl<D: Default> Failure<D> {
    /// A failure of which only the answers are known. The methods that follow add what else is known.
    pub fn new(kind: FailureKind, expected: u32, actual: impl ToString) -> Self {
        Self {
            kind,
            signature: String::new(),
            expected,
            actual: actual.to_string(),
            cause: None,
            second: None,
            states: None,
            crash: None,
            flakiness: None,
            is_unchecked: false,
            details: D::default(),
        }
    }
}

impl Failure {
    /// The failure of code that panicked in a game whose answer is `expected`.
    pub fn of_panic(panic: Panic, expected: u32) -> Self {
        Self::new(FailureKind::RuntimeError, expected, "")
            .with_crash(CrashKind::Unexplained)
            .with_signature(&panic.place)
            .with_cause(Cause::Panic(panic))
    }

    /// The failure of an engine that hung or died in `second` of a game whose answer is `expected`.
    pub fn of_stall(engine: &str, expected: u32, second: u32, cause: StallCause) -> Self {
        let kind = match cause {
            StallCause::Spinning(_) | StallCause::Blocked(_) => FailureKind::Timeout,
            StallCause::Died(_) => FailureKind::RuntimeError,
        };
        let failure = Self::new(kind, expected, "")
            .with_signature(engine)
            .with_cause(Cause::Stall(cause));
        // Second 0 means that an engine was still starting, or that the subject is a function.
        Self {
            second: (second > 0).then_some(second),
            ..failure.in_engines(engine)
        }
    }
}

impl<D> Failure<D> {
    pub fn with_signature(self, signature: impl ToString) -> Self {
        Self {
            signature: signature.to_string(),
            ..self
        }
    }

    pub fn with_cause(self, cause: Cause) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }

    pub fn with_crash(self, crash: CrashKind) -> Self {
        Self {
            crash: Some(crash),
            ..self
        }
    }

    /// Adds to the cause the names of the engines that are at fault.
    pub fn in_engines(self, names: &str) -> Self {
        let cause = self
            .cause
            .map(|cause| Cause::InEngines(names.into(), Box::new(cause)));
        Self { cause, ..self }
    }

    pub fn in_second(self, second: u32) -> Self {
        Self {
            second: Some(second),
            ..self
        }
    }

    /// Separates what the library knows of this failure from the subject's own details.
    pub fn split(self) -> (Failure, D) {
        let Self {
            kind,
            signature,
            expected,
            actual,
            cause,
            second,
            states,
            crash,
            flakiness,
            is_unchecked,
            details,
        } = self;
        let plain = Failure {
            kind,
            signature,
            expected,
            actual,
            cause,
            second,
            states,
            crash,
            flakiness,
            is_unchecked,
            details: (),
        };
        (plain, details)
    }

    /// Whether two failures seem to come from the same fault. The shrinker takes a smaller case only if this holds.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.signature == other.signature
    }

    /// Whether this failure is more than a [minor](FailureKind::Minor) one.
    pub fn is_serious(&self) -> bool {
        self.kind != FailureKind::Minor
    }

    /// Why the game never finished, if the subject hung or killed the process.
    pub fn stall(&self) -> Option<StallCause> {
        self.cause.as_ref()?.stall()
    }

    /// Whether every engine disagrees with the referee in the same way, so that the referee may be at fault.
    pub fn doubts_referee(&self) -> bool {
        matches!(self.cause, Some(Cause::DisputedViolation(_)))
    }

    /// The best guess at the second in which the game went wrong. Without any clue it is the game's last second.
    pub fn suspect_second(&self) -> u32 {
        self.second.or(self.early_stop()).unwrap_or(self.expected)
    }

    /// The subject's wrong answer, if that answer is a second in which the snake is still alive.
    pub fn early_stop(&self) -> Option<u32> {
        let answer = self.actual.parse().ok()?;
        (self.kind == FailureKind::WrongAnswer && (1..self.expected).contains(&answer))
            .then_some(answer)
    }
}
