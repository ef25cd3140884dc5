//! Why a solution cannot be tested.

use std::io;

use crate::text;
use crate::words::{Message, Untestable, system_error};

#[derive(Debug)]
pub enum PrepareError {
    NotRun(Obstacle),
    Compile {
        obstacle: Obstacle,
        notes: Vec<Message>,
    },
}

/// The words for why a subject could not be tested.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// One line, for a table or a note.
    pub summary: Message,
    /// The whole text, for a report.
    pub whole: Message,
}

impl Obstacle {
    /// An obstacle whose summary is its whole text.
    pub fn new(summary: impl Into<Message>) -> Self {
        let summary = summary.into();
        Self {
            whole: summary.clone(),
            summary,
        }
    }

    /// Adds the lines of `more` to the whole text.
    pub fn followed_by(self, more: impl Into<Message>) -> Self {
        Self {
            whole: Message::joined("\n", [self.whole, more.into()]),
            ..self
        }
    }
}

impl PrepareError {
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

impl From<io::Error> for PrepareError {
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
