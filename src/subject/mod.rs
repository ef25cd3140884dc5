//! Anything that can be asked "does this case fail, and how?".

pub mod interrupt;
pub mod panics;
mod progress;

use std::fmt;

pub use progress::Progress;

use crate::case::Case;
use crate::trace::Trace;

/// The engines together, a catalogued mistake, an outside program or a Rust function.
pub trait Subject {
    fn judge(&mut self, case: &Case) -> Option<Failure>;

    /// The true game of the case judged last.
    fn true_game(&self) -> &Trace;

    /// Like `judge`, but may call a slow run a timeout. Nothing is reported on its word alone.
    fn judge_hastily(&mut self, case: &Case) -> Option<Failure> {
        self.judge(case)
    }

    /// Makes sure of a failure before it is reported.
    fn confirm(&mut self, _case: &Case, failure: Failure) -> Option<Failure> {
        Some(failure)
    }
}

/// Copies of one subject, one for each thread.
pub type Team<'a> = Vec<Box<dyn Subject + Send + 'a>>;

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
}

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
        })
    }
}

/// How a subject fails on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub verdict: Verdict,
    /// Tells failures of one verdict apart: the rule, the signal, the exception.
    pub kind: String,
    pub expected: u32,
    /// What the subject answered; empty if nothing.
    pub actual: String,
    /// What went wrong, where more is known than the answer.
    pub detail: Option<String>,
    /// The first second that went wrong, where the subject's game can be seen.
    pub second: Option<u32>,
}

impl Failure {
    pub fn new(verdict: Verdict, expected: u32, actual: impl ToString) -> Self {
        Self {
            verdict,
            kind: String::new(),
            expected,
            actual: actual.to_string(),
            detail: None,
            second: None,
        }
    }

    pub fn of_kind(self, kind: impl ToString) -> Self {
        Self { kind: kind.to_string(), ..self }
    }

    pub fn because(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }

    pub fn in_second(self, second: u32) -> Self {
        Self { second: Some(second), ..self }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.kind == other.kind
    }
}

/// A case, and how a subject fails on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub case: Case,
    pub failure: Failure,
}

impl Finding {
    /// Judges `case` and confirms the failure.
    pub fn on(subject: &mut dyn Subject, case: &Case) -> Option<Self> {
        let failure = subject.judge(case)?;
        Some(Self { failure: subject.confirm(case, failure)?, case: case.clone() })
    }
}
