//! The clock of work, which bounds every search by default.
//!
//! Work is the CPU time of this process and of all that it has started, and the time for which those programs have
//! slept. Time spent waiting for a busy machine's CPU is not work, so a search does as much on a busy machine.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use snakediff::internal::Clock;

pub const WORK_CLOCK: Clock = Clock::Work(work_done);

static MICROS_OF_CHILDREN: AtomicU64 = AtomicU64::new(0);

/// Counts time for which a child has run or slept.
pub(super) fn add(time: Duration) {
    MICROS_OF_CHILDREN.fetch_add(time.as_micros() as u64, Relaxed);
}

fn work_done() -> Duration {
    super::system::own_cpu() + Duration::from_micros(MICROS_OF_CHILDREN.load(Relaxed))
}
