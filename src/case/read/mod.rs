//! Tokens to cases, with the answers pasted after them.

mod between_cases;
mod logs;
mod one_case;
mod unread;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tokens::{self, Token};
use super::{Case, decode};
use crate::words::{Message, Misread, Say};

/// No file of cases is read beyond this.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// Why a text is not a case, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: u32,
    cause: Message,
}

impl ReadError {
    pub(super) fn new(line: u32, cause: impl Into<Message>) -> Self {
        Self {
            line,
            cause: cause.into(),
        }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    #[doc(hidden)]
    pub fn message(&self) -> Message {
        Misread::OnLine(self.line, self.cause.clone()).into()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().english())
    }
}

impl std::error::Error for ReadError {}

/// A case as it stands in a file.
#[derive(Debug)]
#[doc(hidden)]
pub struct Pasted {
    pub case: Case,
    pub line: u32,
    pub claim: Option<Claim>,
}

/// An answer pasted beside a case.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Claim {
    pub answer: u64,
    pub line: u32,
    /// Nothing says that it is an answer.
    pub is_bare: bool,
}

/// Reads every case in a file. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Pasted>, ReadError> {
    read_text(&decode(bytes))
}

/// Whether the text is a log in which a test or a fuzzer has marked its failing case. Nothing else of such a log is read.
pub fn has_marked_case(text: &str) -> bool {
    logs::marked_cases(logs::without_margin(text).as_deref().unwrap_or(text)).is_some()
}

fn read_text(text: &str) -> Result<Vec<Pasted>, ReadError> {
    let bare = logs::without_margin(text);
    let text = bare.as_deref().unwrap_or(text);
    let from_log = logs::marked_cases(text).or_else(|| logs::cases_only(text));
    let text = from_log.as_deref().unwrap_or(text);
    let tokens = tokens::tokenize(text);
    Reader {
        tokens: &tokens,
        text,
        ..Reader::default()
    }
    .file()
}

impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut entries = read_text(text)?;
        match entries.get(1) {
            Some(second) => Err(ReadError::new(second.line, Misread::SecondCase)),
            None => Ok(entries.remove(0).case),
        }
    }
}

#[derive(Default)]
struct Reader<'a> {
    tokens: &'a [Token],
    text: &'a str,
    at: usize,
    /// The case being read stands in comments, so comment lines are its data.
    commented: bool,
    entries: Vec<Pasted>,
    /// A claim before the first case, which shows that each stands above its case.
    leading_claim: Option<Claim>,
    /// The line of each token that was read as part of a case, a claim or a count.
    read_lines: Vec<u32>,
    /// The lines of each case.
    spans: Vec<RangeInclusive<u32>>,
}
