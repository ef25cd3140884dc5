//! The quicker ways to run a program: in a warm worker or, for a command, several runs at once. `runner` uses them
//! until a worker proves unreliable or a shortcut's result differs from a faithful run's, and never after that.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::details::RunKind;
use crate::process::Launch;

/// The shortcuts that one program may take. All its runners share this.
#[derive(Default)]
pub struct Shortcuts {
    worker: Option<Launch>,
    are_given_up: AtomicBool,
    /// A command runs in the user's folder, where parallel runs may share files. A faithful run takes the write lock,
    /// so that it runs alone.
    users_folder: RwLock<()>,
}

impl Shortcuts {
    pub(super) fn with_worker(worker: Option<Launch>) -> Self {
        Self {
            worker,
            ..Self::default()
        }
    }

    /// How to start a worker. `None` if the program has none, or the shortcuts have been given up.
    pub fn worker(&self) -> Option<&Launch> {
        self.worker
            .as_ref()
            .filter(|_| !self.are_given_up.load(Relaxed))
    }

    pub(super) fn give_up(&self) {
        self.are_given_up.store(true, Relaxed);
    }

    /// Calls `run`, and returns its result with the kind of run that it was. It overlaps with other runs only if
    /// `wanted` is a shortcut and the shortcuts have not been given up.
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
