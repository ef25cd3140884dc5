//! Decides when the search for a fix gives up. Every slow part of the search asks the same [`FixBudget`].

use std::time::Duration;

use snakediff::internal::{Clock, Deadline};

use crate::interrupt;
use crate::process::WORK_CLOCK;

/// How much CPU time the search gets, unless the user gives `--fix-time`.
pub const DEFAULT_WORK: Duration = Duration::from_secs(60);

/// The deadline of one search for a fix.
#[derive(Clone, Copy)]
pub struct FixBudget {
    /// The reason to report when the deadline passes.
    limit: StopReason,
    pub deadline: Deadline,
}

/// What ended a search that still had edits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The default amount of CPU time was used up.
    Work,
    /// The time that `--fix-time` gave has passed.
    Clock(Duration),
    Interrupt,
}

impl FixBudget {
    /// Starts a budget of `time` on the wall clock, or of [`DEFAULT_WORK`] if no time is given.
    pub fn starting_now(time: Option<Duration>) -> Self {
        match time {
            Some(time) => Self {
                limit: StopReason::Clock(time),
                deadline: Clock::Wall.limit(time).start(interrupt::TOKEN),
            },
            None => Self {
                limit: StopReason::Work,
                deadline: WORK_CLOCK.limit(DEFAULT_WORK).start(interrupt::TOKEN),
            },
        }
    }

    /// Why the search must stop. `None` if it may go on.
    pub fn limit_reached(self) -> Option<StopReason> {
        if interrupt::raised() {
            Some(StopReason::Interrupt)
        } else {
            self.deadline.is_reached().then_some(self.limit)
        }
    }

    pub fn is_spent(self) -> bool {
        self.limit_reached().is_some()
    }
}
