//! The limits on a solution's time and memory, and the options that say how to run it. The limits are the judge's
//! unless the user's flags override them.

use std::time::Duration;

/// The CPU time, and the memory in bytes, that one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

impl Limits {
    /// The size of the stack in bytes: a little under the memory limit, so that endless recursion ends as a crash, but
    /// always from 64 to 448 MiB.
    pub(super) fn stack(self) -> u64 {
        (self.memory / 8 * 7).clamp(64 << 20, 448 << 20)
    }

    /// Much looser limits, for the sanitizers and valgrind. Only undefined behaviour counts there, so the limits serve
    /// only to end a run.
    pub(super) fn lenient(self) -> Self {
        let time = self.time.saturating_mul(3).max(Duration::from_secs(6));
        Self {
            time,
            memory: self.memory.saturating_add(1 << 30),
        }
    }
}

/// How to build and run a solution. Most fields come from the command's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Use no warm worker.
    pub cold: bool,
    /// Look for undefined behaviour in C and C++, with the sanitizers and valgrind.
    pub sanitize: bool,
    /// Run Python with PyPy.
    pub pypy: bool,
    /// The program is an edited copy of the user's, made in the search for a fix.
    pub is_edited_copy: bool,
    /// The operating system keeps the program from changing anything outside its scratch folder.
    pub is_confined: bool,
}

impl RunOptions {
    /// The judge's limits, overridden by any that the user gave.
    pub(super) fn limits(self, judge: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(judge.time),
            memory: self.memory_limit.unwrap_or(judge.memory),
        }
    }
}
