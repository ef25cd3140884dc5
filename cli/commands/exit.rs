//! How a subcommand ends: with an exit status or with an error. Every subcommand returns this module's [`Result`], and
//! `main` turns it into the exit code of the process.

use crate::verdict::Verdict;
use crate::words::Message;

/// The exit status. With several subjects, the highest status wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    NothingWrong = 0,
    /// A failure was found. The verdict `extra-output` counts as one.
    FailureFound = 1,
    /// Bad usage, bad input, or a solution that could not be built or run.
    Unusable = 2,
    /// Ctrl-C came before any failure was found, so the run shows nothing either way.
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            // `publish::conclude` decides on `Exit::Interrupted`, because that depends on the other subjects too.
            Verdict::Ok | Verdict::Interrupted => Self::NothingWrong,
            Verdict::CompileError | Verdict::NotRun => Self::Unusable,
            _ => Self::FailureFound,
        }
    }
}

/// Why a subcommand stopped early.
#[derive(Debug)]
pub enum Error {
    /// An error for the user. `main` prints it and exits with [`Exit::Unusable`].
    Message(Message),
    /// The reader of standard output has gone. This is not a failure, so `main` exits quietly with status 0.
    ClosedPipe,
}

impl<Words: Into<Message>> From<Words> for Error {
    fn from(words: Words) -> Self {
        Self::Message(words.into())
    }
}

pub type Result<T = Exit> = std::result::Result<T, Error>;
