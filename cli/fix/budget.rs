//! When the search for a fix gives up.

use std::time::Duration;

use snakediff::internal::{Deadline, interrupt};

use crate::process;

/// Unlike the wall clock, CPU time does not run on while other programs have the machine.
pub const DEFAULT_WORK: Duration = Duration::from_secs(60);
/// For a program that sleeps, and so takes no CPU time.
const LAST_RESORT: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy)]
pub struct Budget {
    time: Duration,
    pub deadline: Deadline,
    /// The CPU time of this process and its children at which the work is used up.
    cpu_at_end: Duration,
}

/// What ended a search that still had edits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Work,
    Clock(Duration),
    Interrupt,
    /// The program plays no game, and none of the likely edits changed that.
    Draft,
}

impl Budget {
    /// By the wall clock if a time is given, and otherwise by work.
    pub fn starting_now(time: Option<Duration>) -> Self {
        let (time, cpu_at_end) = match time {
            Some(time) => (time, Duration::MAX),
            None => (LAST_RESORT, process::cpu_spent() + DEFAULT_WORK),
        };
        Self {
            time,
            deadline: Deadline::after(time),
            cpu_at_end,
        }
    }

    pub fn limit_reached(self) -> Option<Limit> {
        if interrupt::raised() {
            Some(Limit::Interrupt)
        } else if self.deadline.has_passed() {
            Some(Limit::Clock(self.time))
        } else if process::cpu_spent() > self.cpu_at_end {
            Some(Limit::Work)
        } else {
            None
        }
    }

    pub fn is_spent(self) -> bool {
        self.limit_reached().is_some()
    }
}
