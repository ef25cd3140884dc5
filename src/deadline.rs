//! Limits on how long a step may take, by the wall clock or by the work done, and a token to cancel it early.
//!
//! The caller of a check passes a [`TimeLimit`] and a [`CancelToken`]. Each stage makes a [`Deadline`] of the two when
//! it starts, and asks it between cases.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Lets the caller of a long search stop it early. The caller owns a flag, and the search reads it through this token.
#[derive(Clone, Copy, Debug)]
pub struct CancelToken(Option<&'static AtomicBool>);

impl CancelToken {
    /// The token of a search that nobody can cancel.
    pub const NEVER: Self = Self(None);

    /// A token that is cancelled once `flag` is set.
    pub const fn new(flag: &'static AtomicBool) -> Self {
        Self(Some(flag))
    }

    pub fn is_cancelled(self) -> bool {
        self.0.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// What a time limit is measured by.
#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Wall,
    /// A function that returns the work done so far, such as CPU time. Unlike the wall clock it stands still while
    /// other programs have the machine, so a busy machine finds the same failures.
    Work(fn() -> Duration),
}

impl Clock {
    /// The clock's reading, counted from some fixed moment.
    fn now(self) -> Duration {
        // Only differences between readings matter, so any fixed moment will do.
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::Wall => START.elapsed(),
            Self::Work(work_done) => work_done(),
        }
    }

    /// A limit of `time` on this clock.
    pub const fn limit(self, time: Duration) -> TimeLimit {
        TimeLimit { clock: self, time }
    }
}

/// An amount of time on a clock. It starts to run when it is made into a [`Deadline`].
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit {
    pub clock: Clock,
    pub time: Duration,
}

impl TimeLimit {
    /// Starts the time now. The deadline also passes when `cancel` is cancelled.
    pub fn start(self, cancel: CancelToken) -> Deadline {
        Deadline {
            cancel,
            clock: self.clock,
            end: self.clock.now().checked_add(self.time),
        }
    }
}

/// The moment at which a step must stop.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    clock: Clock,
    end: Option<Duration>,
    cancel: CancelToken,
}

impl Deadline {
    pub const NEVER: Self = Self::only_if(CancelToken::NEVER);

    /// A deadline that no clock reaches, and that passes only if `cancel` is cancelled.
    pub const fn only_if(cancel: CancelToken) -> Self {
        Self {
            clock: Clock::Wall,
            end: None,
            cancel,
        }
    }

    /// The time that is left, as a limit that can be started again later.
    pub fn remainder(self) -> TimeLimit {
        let left = self
            .end
            .map_or(Duration::MAX, |end| end.saturating_sub(self.clock.now()));
        self.clock.limit(left)
    }

    /// The deadline that lies halfway between now and this one.
    pub fn halfway(self) -> Self {
        self.clock
            .limit(self.remainder().time / 2)
            .start(self.cancel)
    }

    /// Whether the step must stop, because its time is up or it has been cancelled.
    pub fn has_passed(self) -> bool {
        self.cancel.is_cancelled() || self.is_reached()
    }

    /// Whether the time is up. A cancellation does not count.
    pub fn is_reached(self) -> bool {
        self.end.is_some_and(|end| self.clock.now() >= end)
    }
}
