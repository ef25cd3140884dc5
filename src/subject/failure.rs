//! How a subject fails on one case.

use super::verdict::Verdict;
use crate::engine::State;
use crate::words::{Label, Message};

/// Whether a property holds of a case, or else how it fails.
pub type Holds = Result<(), Box<Failure>>;

/// What kind of crash it was, as far as a diagnosis cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// The stack ran out.
    TooDeep,
    /// A bad index or key, or a look into something empty.
    BadLookup,
    /// A read of memory that was never given a value.
    Uninitialised,
    /// It did not say why, as with a signal.
    Unexplained,
    /// It named a cause of another kind.
    Other,
}

/// The kind of run that a failure was seen in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// One from a fresh state, with nothing to disturb it.
    Faithful,
    /// A quicker one, which may itself be the cause.
    Shortcut,
    /// One after other games in the same process, without which it does not come out the same.
    AfterOtherGames,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub verdict: Verdict,
    /// Tells failures of one verdict apart: the rule, the signal, the exception.
    pub kind: String,
    pub expected: u32,
    /// What the subject answered; empty if nothing.
    pub actual: String,
    /// What went wrong, where more is known than the answer.
    pub detail: Option<Message>,
    /// What is shown under the detail, such as the line of a crash.
    pub remark: Option<Message>,
    /// The line of the source at which it crashed.
    pub line: Option<usize>,
    /// The first second that went wrong, where the subject's game can be seen.
    pub second: Option<u32>,
    /// What an engine reported in that second.
    pub state: Option<State>,
    pub crash: Option<Crash>,
    pub origin: Origin,
    /// The run was cut off for printing so much, before it gave its answer. So the case is neither right nor wrong.
    pub is_unchecked: bool,
}

impl Failure {
    pub fn new(verdict: Verdict, expected: u32, actual: impl ToString) -> Self {
        Self {
            verdict,
            kind: String::new(),
            expected,
            actual: actual.to_string(),
            detail: None,
            remark: None,
            line: None,
            second: None,
            state: None,
            crash: None,
            origin: Origin::Faithful,
            is_unchecked: false,
        }
    }

    pub fn of_kind(self, kind: impl ToString) -> Self {
        Self {
            kind: kind.to_string(),
            ..self
        }
    }

    pub fn because(self, detail: impl Into<Message>) -> Self {
        Self {
            detail: Some(detail.into()),
            ..self
        }
    }

    /// Puts the name of what is at fault before the detail.
    pub fn blaming(self, name: &str) -> Self {
        let words = [Message::quoting(name)]
            .into_iter()
            .chain(self.detail.clone());
        self.because(Message::joined(": ", words))
    }

    pub fn in_second(self, second: u32) -> Self {
        Self {
            second: Some(second),
            ..self
        }
    }

    pub fn crashing(self, crash: Crash) -> Self {
        Self {
            crash: Some(crash),
            ..self
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.kind == other.kind
    }

    /// Whether it is an engine's, whose game had not ended when it was stopped.
    pub fn is_still_playing(&self) -> bool {
        self.state.is_some_and(|state| state.ending.is_none())
    }

    /// What a report shows as the subject's answer.
    pub fn shown_answer(&self) -> Message {
        match self.second {
            Some(second) if self.is_still_playing() => Label::StillPlaying(second).into(),
            _ if self.actual.is_empty() => Label::Nothing.into(),
            _ => Message::quoting(&self.actual),
        }
    }

    /// The subject's answer, if that is a second in which the snake still lives.
    pub fn early_stop(&self) -> Option<u32> {
        let answer = self.actual.parse().ok()?;
        (self.verdict == Verdict::WrongAnswer && (1..self.expected).contains(&answer))
            .then_some(answer)
    }

    /// False for a right answer among debug prints, which fails only by those.
    pub fn is_wrong(&self) -> bool {
        self.verdict != Verdict::ExtraOutput
    }
}
