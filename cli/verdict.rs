//! The one-word result of testing a subject. `examine` decides it, `output` prints it, and `commands` turns it into an
//! exit status.

use std::fmt;

use snakediff::internal::FailureKind;

/// The result of testing one subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    RuntimeError,
    Timeout,
    MemoryLimit,
    /// No wrong answer was seen, but the program prints more than its answer.
    ExtraOutput,
    UndefinedBehaviour,
    /// The subject does not always behave in the same way on the same case.
    Flaky,
    RuleBroken,
    CompileError,
    /// The subject could not be tested, for a reason other than a compile error.
    NotRun,
    /// Ctrl-C came before any failure.
    Interrupted,
}

impl From<FailureKind> for Verdict {
    fn from(kind: FailureKind) -> Self {
        match kind {
            FailureKind::WrongAnswer => Self::WrongAnswer,
            FailureKind::RuntimeError => Self::RuntimeError,
            FailureKind::Timeout => Self::Timeout,
            FailureKind::MemoryLimit => Self::MemoryLimit,
            FailureKind::RuleBroken => Self::RuleBroken,
            FailureKind::Flaky => Self::Flaky,
            // Extra output is the only minor failure that the command's subjects have.
            FailureKind::Minor => Self::ExtraOutput,
        }
    }
}

/// Writes the verdict's machine-readable name, which is the same in every locale.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::ExtraOutput => "extra-output",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::Flaky => "flaky",
            Self::RuleBroken => "rule-broken",
            Self::CompileError => "compile-error",
            Self::NotRun => "not-run",
            Self::Interrupted => "interrupted",
        })
    }
}
