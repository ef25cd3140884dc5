//! When the search for a fix gives up.

use std::time::Duration;

use snakediff::internal::{Deadline, interrupt};

use crate::process::WORK_CLOCK;

/// How much work the search gets, unless the user gives a time.
pub const DEFAULT_WORK: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Budget {
    /// What the search runs into when the deadline passes.
    limit: Limit,
    pub deadline: Deadline,
}

/// What ended a search that still had edits to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Work,
    Clock(Duration),
    Interrupt,
}

impl Budget {
    /// By the wall clock if a time is given, and otherwise by work.
    pub fn starting_now(time: Option<Duration>) -> Self {
        match time {
            Some(time) => Self {
                limit: Limit::Clock(time),
                deadline: Deadline::after(time),
            },
            None => Self {
                limit: Limit::Work,
                deadline: WORK_CLOCK.limit(DEFAULT_WORK).start(),
            },
        }
    }

    pub fn limit_reached(self) -> Option<Limit> {
        if interrupt::raised() {
            Some(Limit::Interrupt)
        } else {
            self.deadline.is_reached().then_some(self.limit)
        }
    }

    pub fn is_spent(self) -> bool {
        self.limit_reached().is_some()
    }
}
