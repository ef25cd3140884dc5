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

/// Passes at a set time, or on Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(time: Duration) -> Self {
        Self(Instant::now().checked_add(time))
    }

    /// Halfway from now to this deadline.
    pub fn halfway(self) -> Self {
        Self(
            self.0
                .map(|end| end - end.saturating_duration_since(Instant::now()) / 2),
        )
    }

    pub fn has_passed(self) -> bool {
        raised() || self.is_reached()
    }

    /// By the clock alone.
    pub fn is_reached(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}
