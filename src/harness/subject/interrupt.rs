//! Ctrl-C, as a count that long loops look at.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

pub fn raise() {
    INTERRUPTS.fetch_add(1, Ordering::Relaxed);
}

/// A count, so that work begun after one Ctrl-C can be ended by the next.
pub fn count() -> u32 {
    INTERRUPTS.load(Ordering::Relaxed)
}

pub fn raised() -> bool {
    count() > 0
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
        Self(self.0.map(|end| end - end.saturating_duration_since(Instant::now()) / 2))
    }

    pub fn has_passed(self) -> bool {
        raised() || self.0.is_some_and(|end| Instant::now() >= end)
    }
}
