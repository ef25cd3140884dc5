//! Ctrl-C, as a count that long loops look at.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

static FIRST: OnceLock<Instant> = OnceLock::new();
/// After Ctrl-C this much time is left for confirming what has been found.
const GRACE: Duration = Duration::from_millis(600);

pub fn raise() {
    FIRST.get_or_init(Instant::now);
    INTERRUPTS.fetch_add(1, Ordering::Relaxed);
}

/// A count, so that work begun after one Ctrl-C can be ended by the next.
pub fn count() -> u32 {
    INTERRUPTS.load(Ordering::Relaxed)
}

pub fn raised() -> bool {
    count() > 0
}

pub fn is_overdue() -> bool {
    FIRST.get().is_some_and(|first| first.elapsed() > GRACE)
}
