//! The clock that bounds every search by default, which counts work instead of wall-clock time. Work is the CPU time of
//! the harness and of all that it has started, plus the time that those programs have slept. Waiting for a busy
//! machine's CPU is not work, so a search gets as much done on a busy machine as on an idle one.
//!
//! The children's total is process-wide because the harness's own CPU time is, and because `Clock::Work` holds a plain
//! function with no arguments.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use snakediff::internal::Clock;

/// The clock that counts work. `commands`, `examine` and `fix` make their default time limits from it.
pub const WORK_CLOCK: Clock = Clock::Work(work_done);

/// The time that children have run or slept so far, in microseconds.
static MICROS_OF_CHILDREN: AtomicU64 = AtomicU64::new(0);

/// Advances the clock by `time`, for which a child has run or slept.
pub(super) fn add(time: Duration) {
    MICROS_OF_CHILDREN.fetch_add(time.as_micros() as u64, Relaxed);
}

fn work_done() -> Duration {
    super::system::own_cpu() + Duration::from_micros(MICROS_OF_CHILDREN.load(Relaxed))
}
