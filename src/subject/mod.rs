//! The [`Subject`] trait: anything that can be asked "do you fail on this case, and how?".
//!
//! The engines, a Rust function, a mistake of the catalogue and an outside program are all subjects. So `check`,
//! `shrink` and `diagnose` are written once, against this trait, and serve every one of them.

mod cause;
mod failure;
mod in_process;

pub use cause::{Cause, CrashKind, Flakiness, SimulatedCrash};
pub use failure::{Failure, FailureKind, PropertyResult};
pub use in_process::{History, InProcess};

use crate::case::Case;
use crate::referee::true_game;
use crate::trace::Game;

/// The code under test.
pub trait Subject: Send {
    /// What this subject knows of a failure beyond the fields of [`Failure`]. The library carries it through the search
    /// and the shrinker, and never reads it. For an outside program it holds the line of a crash, for example.
    type Details: Clone + Default + Send;

    /// Runs the subject on the case of `game`. Returns `None` if the subject gets the case right.
    fn judge(&mut self, game: &Game<'_>) -> Option<Failure<Self::Details>>;

    /// Like [`Subject::judge`], but may give up on a slow run early and call it a timeout. The shrinker and the
    /// diagnosis use this for their many runs. A failure that it finds is confirmed before it is reported.
    fn judge_with_short_timeout(&mut self, game: &Game<'_>) -> Option<Failure<Self::Details>> {
        self.judge(game)
    }

    /// Runs a failing case again without any shortcut, and returns the failure to report. For an outside program that
    /// means a fresh process and the full time limit. Returns `None` if the first run was misleading and the case
    /// passes.
    fn confirm(
        &mut self,
        _game: &Game<'_>,
        failure: Failure<Self::Details>,
    ) -> Option<Failure<Self::Details>> {
        Some(failure)
    }

    /// Whether the subject can no longer be run. `judge` then returns `None`, which must not be taken for a pass.
    fn is_halted(&self) -> bool {
        false
    }

    /// Whether a run costs far more than a game, as it does for an outside program. The shrinker then tries fewer cases.
    fn is_expensive(&self) -> bool {
        false
    }

    /// What a diagnosis can see of this subject's games. `None` means that its failures are not diagnosed.
    fn evidence(&self) -> Option<Evidence> {
        None
    }
}

/// How much of a subject's game can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Only the final answer, as with a function or an outside program.
    Answers,
    /// The state after each second, as with an engine.
    States,
}

/// A case, and how a subject fails on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<D = ()> {
    pub case: Case,
    pub failure: Failure<D>,
}

impl<D> Finding<D> {
    /// Judges `case`, and confirms the failure if there is one.
    pub fn on(subject: &mut impl Subject<Details = D>, case: &Case) -> Option<Self> {
        let game = true_game(case);
        let failure = subject.judge(&game)?;
        Some(Self {
            failure: subject.confirm(&game, failure)?,
            case: case.clone(),
        })
    }
}
