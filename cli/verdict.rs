//! What is said of a subject, in one word.

use std::fmt;

use snakediff::internal::FailureKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    RuntimeError,
    Timeout,
    MemoryLimit,
    ExtraOutput,
    UndefinedBehaviour,
    Flaky,
    RuleBroken,
    CompileError,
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

/// The name that programs read.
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
