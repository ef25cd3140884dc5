//! Why a solution cannot be tested.

use std::io;

#[derive(Debug)]
pub enum Trouble {
    NotRun(String),
    Compile { message: String, notes: Vec<String> },
}

impl Trouble {
    /// The gist, for a note.
    pub fn first_line(&self) -> &str {
        let (Self::NotRun(message) | Self::Compile { message, .. }) = self;
        message.lines().next().unwrap_or_default()
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::NotRun(format!("cannot run it: {error}"))
    }
}
