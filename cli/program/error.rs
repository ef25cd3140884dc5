//! [`PrepareError`]: why a solution cannot be tested. Every step from reading a solution to probing it returns this
//! error, and `examine` turns it into a report.

use std::io;

use crate::text;
use crate::words::{Message, Untestable, system_error};

#[derive(Debug)]
pub enum PrepareError {
    /// Something other than a compile error is in the way, such as a missing tool or an unreadable file.
    NotRun(Obstacle),
    /// The source does not compile. `notes` holds the notes on the source and on the version of the tools.
    Compile {
        obstacle: Obstacle,
        notes: Vec<Message>,
    },
}

/// The explanation of why a subject could not be tested, in a short and a long form.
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

    /// An error that only quotes another program's complaint, since nothing more is known.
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

/// Quotes the first lines of a tool's complaint. The summary is the first line that mentions an error, if any does.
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
