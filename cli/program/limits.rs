//! What a solution is allowed, by the judge and by the user.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

impl Limits {
    /// A little under the limit, so that endless recursion ends as a crash.
    pub(super) fn stack(self) -> u64 {
        (self.memory / 8 * 7).clamp(64 << 20, 448 << 20)
    }

    /// For a run in which only undefined behaviour counts, so that limits are just there to end it.
    pub(super) fn lenient(self) -> Self {
        let time = self.time.saturating_mul(3).max(Duration::from_secs(6));
        Self {
            time,
            memory: self.memory.saturating_add(1 << 30),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub cold: bool,
    pub sanitize: bool,
    pub pypy: bool,
    /// The program is an edited copy of the user's, made in the search for a fix.
    pub is_edited_copy: bool,
    /// The operating system keeps the program from changing anything outside its scratch folder.
    pub is_confined: bool,
}

impl RunOptions {
    pub(super) fn limits(self, judge: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(judge.time),
            memory: self.memory_limit.unwrap_or(judge.memory),
        }
    }
}
