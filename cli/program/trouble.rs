//! Why a solution cannot be tested.

use std::io;

use snakediff::internal::Obstacle;

use crate::text;
use crate::words::{Message, Untestable, system_error};

#[derive(Debug)]
pub enum Trouble {
    NotRun(Obstacle),
    Compile {
        obstacle: Obstacle,
        notes: Vec<Message>,
    },
}

impl Trouble {
    pub fn not_run(cause: impl Into<Message>) -> Self {
        Self::NotRun(Obstacle::new(cause))
    }

    /// Another program's complaint is all that is known.
    pub fn quoting(complaint: &str) -> Self {
        Self::NotRun(quoted(complaint))
    }

    pub fn summary(&self) -> Message {
        let (Self::NotRun(obstacle) | Self::Compile { obstacle, .. }) = self;
        obstacle.summary.clone()
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::not_run(Untestable::CannotRun(system_error(&error)))
    }
}

/// The start of what a compiler or the like said, summed up by its first error.
pub(super) fn quoted(complaint: &str) -> Obstacle {
    let error = complaint
        .lines()
        .find(|line| line.to_lowercase().contains("error"));
    let summary = text::clipped(error.or(complaint.lines().next()).unwrap_or_default());
    Obstacle {
        summary: Message::quoting(summary),
        whole: Message::quoting(text::excerpt(complaint)),
    }
}
