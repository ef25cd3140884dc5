//! When the search for a fix gives up.

use std::time::Duration;

use snakediff::internal::{Clock, Deadline};

use crate::interrupt;
use crate::process::WORK_CLOCK;

/// How much work the search gets, unless the user gives a time.
pub const DEFAULT_WORK: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct FixBudget {
    /// What the search runs into when the deadline passes.
    limit: StopReason,
    pub deadline: Deadline,
}

/// What ended a search that still had edits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Work,
    Clock(Duration),
    Interrupt,
}

impl FixBudget {
    /// By the wall clock if a time is given, and otherwise by work.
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
