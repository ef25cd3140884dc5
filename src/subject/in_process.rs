//! The subject for code that runs in this process: the built-in engines, or a user's own engine or function.
//!
//! Such code may keep state from one game to the next. So before a failure is reported, its case is replayed on a new
//! thread to see whether it fails by itself. `api`, `fuzz` and the command make these subjects.

use std::sync::Arc;

use super::{Evidence, Failure, FailureKind, Flakiness, PropertyResult, Subject};
use crate::case::Case;
use crate::referee::true_game;
use crate::trace::Game;
use crate::watchdog::{self, Heartbeat};

/// How many of the first cases that pass are kept. They are replayed after a failure, to see whether they still pass.
const CONTROLS: usize = 100;
/// How often a failing case is played again.
const REPEATS: usize = 8;

/// A subject that checks a property by calling a closure.
pub struct InProcess<'a> {
    property: Box<dyn FnMut(&Game<'_>) -> PropertyResult + Send + 'a>,
    evidence: Option<Evidence>,
    history: History,
}

/// What a subject in this process remembers from one case to the next.
#[derive(Default)]
pub struct History {
    /// The first cases that passed, up to [`CONTROLS`] of them.
    passed: Vec<Case>,
    heartbeat: Arc<Heartbeat>,
}

impl History {
    pub fn heartbeat(&self) -> Arc<Heartbeat> {
        Arc::clone(&self.heartbeat)
    }
}

impl<'a> InProcess<'a> {
    /// A subject whose failures are shrunk, but not diagnosed.
    pub fn new(property: impl FnMut(&Game<'_>) -> PropertyResult + Send + 'a) -> Self {
        Self {
            property: Box::new(property),
            evidence: None,
            history: History::default(),
        }
    }

    /// Has this subject's failures diagnosed, from `evidence`.
    pub fn explained_by(self, evidence: Evidence) -> Self {
        Self {
            evidence: Some(evidence),
            ..self
        }
    }

    /// The heartbeat that a watchdog reads, on whichever thread the subject runs.
    pub fn heartbeat(&self) -> Arc<Heartbeat> {
        self.history.heartbeat()
    }

    /// Exchanges this subject's history with `history`. A fuzz target makes a new subject for each input, and passes
    /// one history on through them all.
    pub fn swap_history(&mut self, history: &mut History) {
        std::mem::swap(&mut self.history, history);
    }

    /// Replays the failing case, and the cases that had passed. Returns the sign that `failure` depends on more than
    /// its case, if there is one.
    fn flakiness(&mut self, game: &Game<'_>, failure: &Failure) -> Option<Flakiness> {
        watchdog::attach(&self.history.heartbeat);
        let is_the_same = |other: &Failure| {
            other.is_like(failure)
                && (other.second, other.states, &other.actual)
                    == (failure.second, failure.states, &failure.actual)
        };
        let mut is_steady = true;
        for _ in 0..REPEATS {
            match (self.property)(game) {
                Ok(()) => return Some(Flakiness::PassesAlone),
                Err(other) => is_steady &= is_the_same(&other),
            }
        }
        // State in a static may make the case fail every time. But then it also spoils cases that had passed.
        is_steady = is_steady
            && self
                .history
                .passed
                .iter()
                .all(|case| (self.property)(&true_game(case)).is_ok());
        (!is_steady).then_some(Flakiness::ChangesWhenReplayed)
    }
}

impl Subject for InProcess<'_> {
    type Details = ();

    fn judge(&mut self, game: &Game<'_>) -> Option<Failure> {
        watchdog::attach(&self.history.heartbeat);
        self.history.heartbeat.count_case();
        let result = (self.property)(game);
        if result.is_ok() && self.history.passed.len() < CONTROLS {
            self.history.passed.push(game.case.clone());
        }
        result.err().map(|failure| *failure)
    }

    /// Plays the case again on a new thread, which has none of the old thread's thread-local state.
    fn confirm(&mut self, game: &Game<'_>, failure: Failure) -> Option<Failure> {
        let flakiness =
            std::thread::scope(|scope| scope.spawn(|| self.flakiness(game, &failure)).join());
        Some(match flakiness.expect("a property catches its panics") {
            None => failure,
            Some(flakiness) => Failure {
                kind: FailureKind::Flaky,
                flakiness: Some(flakiness),
                ..failure
            },
        })
    }

    fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }
}
