//! How a subject fails on one case.

use super::verdict::Verdict;
use crate::engine::{Ending, State};
use crate::panics::Panic;
use crate::watchdog::StallCause;
use crate::words::{Explanation, Label, Message};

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
    /// What the referee demanded in that second.
    pub expected_state: Option<State>,
    /// Every engine differs from the referee in the same way, so the referee may be the one at fault.
    pub doubts_referee: bool,
    /// Why the engine never finished its game, if it hung or killed the process.
    pub stall: Option<StallCause>,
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
            expected_state: None,
            doubts_referee: false,
            stall: None,
            crash: None,
            origin: Origin::Faithful,
            is_unchecked: false,
        }
    }

    pub fn of_panic(panic: Panic, expected: u32) -> Self {
        Self::new(Verdict::RuntimeError, expected, "")
            .crashing(Crash::Unexplained)
            .of_kind(&panic.place)
            .because(Explanation::Panicked(panic.place, panic.message))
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

    /// What a report shows as expected and as actual: the answers or, for an engine, the part of its state that differs.
    /// `None` for a broken relation, which compares an engine with itself.
    pub fn expected_and_actual(&self) -> Option<[Message; 2]> {
        if let (Some(expected), Some(actual), Some(second)) =
            (self.expected_state, self.state, self.second)
        {
            let part = |state: State| match state.ending {
                _ if expected.head != actual.head => Label::HeadOn(state.head, second),
                None if expected.ending != actual.ending => Label::StillPlaying(second),
                Some(Ending::Wall) if expected.ending != actual.ending => Label::HitsWall(second),
                Some(Ending::Snake) if expected.ending != actual.ending => Label::HitsSnake(second),
                _ if expected.length != actual.length => Label::Length(state.length, second),
                _ => Label::TailOn(state.tail, second),
            };
            return Some([expected, actual].map(|state| part(state).into()));
        }
        let actual = match self.actual.as_str() {
            "" => Label::Nothing.into(),
            actual => Message::quoting(actual),
        };
        (self.verdict != Verdict::RuleBroken).then(|| [Message::quoting(self.expected), actual])
    }

    /// The second in which the game went wrong, as far as that is known.
    pub fn moment(&self) -> u32 {
        self.second.or(self.early_stop()).unwrap_or(self.expected)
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
