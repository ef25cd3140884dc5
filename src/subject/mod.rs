//! Anything that can be asked "does this case fail, and how?".

mod deadline;
mod failure;
mod in_process;
pub mod interrupt;
mod verdict;

pub use deadline::{Clock, Deadline, TimeLimit};
pub use failure::{Crash, Failure, Holds, Origin};
pub use in_process::{History, InProcess};
pub use verdict::Verdict;

use crate::case::Case;

/// Some engines, a catalogued mistake, an outside program or a Rust function.
pub trait Subject {
    fn judge(&mut self, case: &Case) -> Option<Failure>;

    /// Like `judge`, but may call a slow run a timeout. Nothing is reported on its word alone.
    fn judge_hastily(&mut self, case: &Case) -> Option<Failure> {
        self.judge(case)
    }

    /// Makes sure of a failure before it is reported.
    fn confirm(&mut self, _case: &Case, failure: Failure) -> Option<Failure> {
        Some(failure)
    }

    /// Whether it can no longer be run. `judge` then returns `None`, which must not be taken for a pass.
    fn is_halted(&self) -> bool {
        interrupt::raised()
    }

    /// Whether a run costs far more than a game, as it does for an outside program. The shrinker then tries fewer cases.
    fn is_expensive(&self) -> bool {
        false
    }

    /// What its failures can be explained from. `None` if they are not to be explained.
    fn evidence(&self) -> Option<Evidence> {
        None
    }
}

/// What can be seen of a subject's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Answers,
    /// Its state after each second.
    States,
}

/// Copies of one subject, one for each thread.
pub type Team<'a> = Vec<Box<dyn Subject + Send + 'a>>;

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
        Some(Self {
            failure: subject.confirm(case, failure)?,
            case: case.clone(),
        })
    }
}

/// Where a long loop has got to.
pub enum Status {
    Searching { cases: u64 },
    Shrinking { items: usize, size: u8 },
    Exhausting { items: usize },
    Confirming,
    Diagnosing,
    Measuring,
}

/// Whoever listens to that.
pub trait Progress: Sync {
    fn tell(&self, status: Status);
}

/// Nobody listens.
impl Progress for () {
    fn tell(&self, _: Status) {}
}
