//! What a program's runs have shown so far. Several threads add to it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::process::Run;

#[derive(Default)]
pub struct Statistics {
    /// The longest that a run has taken to end by itself.
    slowest_micros: AtomicU64,
    succeeded: AtomicU64,
    failed: AtomicU64,
}

impl Statistics {
    pub(super) fn count(&self, run: &Run) {
        let counter = if run.succeeded() {
            &self.succeeded
        } else {
            &self.failed
        };
        counter.fetch_add(1, Relaxed);
    }

    /// How many judged runs ended well, and how many did not.
    pub fn runs(&self) -> [u64; 2] {
        [self.succeeded.load(Relaxed), self.failed.load(Relaxed)]
    }

    pub(super) fn note_pace(&self, run: &Run) {
        if !run.was_stopped() {
            self.slowest_micros
                .fetch_max(run.elapsed.as_micros() as u64, Relaxed);
        }
    }

    /// Far longer than this program should need for a game of `seconds`.
    pub(super) fn ample_time(&self, seconds: u32) -> Duration {
        Duration::from_micros(
            50_000 + 3 * self.slowest_micros.load(Relaxed) + 100 * u64::from(seconds),
        )
    }
}
