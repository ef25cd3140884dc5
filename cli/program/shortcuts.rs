//! The quicker ways to run a program: in a worker or, for a command, several runs at once.
//!
//! They serve until one gives a result that a faithful run does not.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::details::RunKind;
use crate::process::Launch;

#[derive(Default)]
pub struct Shortcuts {
    worker: Option<Launch>,
    are_given_up: AtomicBool,
    /// A command runs in the user's folder, where runs at the same time may share files.
    users_folder: RwLock<()>,
}

impl Shortcuts {
    pub(super) fn with_worker(worker: Option<Launch>) -> Self {
        Self {
            worker,
            ..Self::default()
        }
    }

    /// How to start a worker, while workers may be used.
    pub fn worker(&self) -> Option<&Launch> {
        self.worker
            .as_ref()
            .filter(|_| !self.are_given_up.load(Relaxed))
    }

    pub(super) fn give_up(&self) {
        self.are_given_up.store(true, Relaxed);
    }

    /// Calls `run` beside other runs if that is wanted and allowed, or else alone, and tells which.
    pub(super) fn in_users_folder<T>(
        &self,
        wanted: RunKind,
        run: impl FnOnce() -> T,
    ) -> (T, RunKind) {
        if wanted == RunKind::Shortcut && !self.are_given_up.load(Relaxed) {
            let _shared = self.users_folder.read();
            (run(), RunKind::Shortcut)
        } else {
            let _alone = self.users_folder.write();
            (run(), RunKind::Faithful)
        }
    }
}
