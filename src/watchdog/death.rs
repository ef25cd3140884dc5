//! The ways in which an engine can kill the process that it runs in.

use std::fmt;

/// How an engine killed its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Exit,
    Abort,
    /// A stack overflow is one of these.
    BadAccess,
    /// An illegal instruction, a trap or an arithmetic fault.
    BadInstruction,
}

impl Death {
    const ALL: [Self; 4] = [
        Self::Exit,
        Self::Abort,
        Self::BadAccess,
        Self::BadInstruction,
    ];

    /// A number for this death, which is never 0. It can be stored in an atomic, or passed to another process.
    pub fn code(self) -> u8 {
        self as u8 + 1
    }

    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|death| death.code() == code)
    }
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exit => "it called `exit`",
            Self::Abort => "it aborted the process",
            Self::BadAccess => "it overflowed its stack, or used memory that is not its own",
            Self::BadInstruction => "it ran an instruction that the processor refuses",
        })
    }
}
