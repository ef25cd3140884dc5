//! How a command ends.

use crate::verdict::Verdict;
use crate::words::Message;

/// With several subjects the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    NothingWrong = 0,
    /// `extra-output` included.
    FailureFound = 1,
    /// Bad usage, bad input, or a solution that could not be built or run.
    Unusable = 2,
    /// Ctrl-C before any failure was found, so the run shows nothing either way.
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            // Whether Ctrl-C decides the status depends on the other subjects too.
            Verdict::Ok | Verdict::Interrupted => Self::NothingWrong,
            Verdict::CompileError | Verdict::NotRun => Self::Unusable,
            _ => Self::FailureFound,
        }
    }
}

#[derive(Debug)]
pub enum Error {
    Message(Message),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl<Words: Into<Message>> From<Words> for Error {
    fn from(words: Words) -> Self {
        Self::Message(words.into())
    }
}

pub type Result<T = Exit> = std::result::Result<T, Error>;
