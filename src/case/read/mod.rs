//! Tokens to cases, with the answers pasted after them.

mod between_cases;
mod logs;
mod one_case;
mod unread;

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tokens::{self, Token};
use super::{Case, ReadError, ReadErrorKind, decode};

/// A case as it stands in a file.
#[derive(Debug)]
#[doc(hidden)]
pub struct ParsedCase {
    pub case: Case,
    pub line: u32,
    pub claim: Option<ClaimedAnswer>,
}

/// An answer pasted beside a case.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct ClaimedAnswer {
    pub answer: u64,
    pub line: u32,
    /// Nothing says that it is an answer.
    pub is_bare: bool,
}

/// Reads every case in a file. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<ParsedCase>, ReadError> {
    read_text(&decode(bytes))
}

/// Whether the text is a log in which a test or a fuzzer has marked its failing case. Nothing else of such a log is read.
pub fn has_marked_case(text: &str) -> bool {
    logs::marked_cases(logs::without_margin(text).as_deref().unwrap_or(text)).is_some()
}

fn read_text(text: &str) -> Result<Vec<ParsedCase>, ReadError> {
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
    .read_all()
}

impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut cases_read = read_text(text)?;
        match cases_read.get(1) {
            Some(second) => Err(ReadError::new(second.line, ReadErrorKind::SecondCase)),
            None => Ok(cases_read.remove(0).case),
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
    cases_read: Vec<ParsedCase>,
    /// A claim before the first case, which shows that each stands above its case.
    leading_claim: Option<ClaimedAnswer>,
    /// The line of each token that was read as part of a case, a claim or a count.
    read_lines: Vec<u32>,
    /// The lines of each case.
    spans: Vec<RangeInclusive<u32>>,
}
