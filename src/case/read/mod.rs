//! The lenient reader, which takes cases as people paste them: with titles, comments and answers, or inside a log.
//!
//! A text goes through four steps. `logs` cuts a test's or a fuzzer's log down to its cases. `tokens` turns the text
//! into numbers, letters and labels. A [`Reader`] then walks the tokens: `between_cases` handles what stands between
//! the cases, and `one_case` reads each case. Last, `unread` makes sure that nothing like a case was skipped.
//!
//! `Case::from_str` and the command's readers of files call this module.

mod between_cases;
mod logs;
mod one_case;
mod unread;

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tokens::{self, Token};
use super::{Case, ReadError, ReadErrorKind, decode};

/// A case that was read from a text.
#[derive(Debug)]
#[doc(hidden)]
pub struct ParsedCase {
    pub case: Case,
    /// The line on which the case starts.
    pub line: u32,
    /// The answer that was pasted beside the case, if there is one.
    pub claim: Option<ClaimedAnswer>,
}

/// An answer that was pasted beside a case. The command warns if it is wrong.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct ClaimedAnswer {
    pub answer: u64,
    pub line: u32,
    /// The number has no label such as `ans:`, so it may not be meant as an answer.
    pub is_bare: bool,
}

/// Reads every case in the bytes of a file. A text with no case is an error.
pub fn read(bytes: &[u8]) -> Result<Vec<ParsedCase>, ReadError> {
    read_text(&decode(bytes))
}

/// Whether `text` is a log in which a test or a fuzzer has marked its failing case. Only the marked cases of such a log
/// are read.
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

/// The state of one walk over the tokens of a text. Its methods are in the other files of this folder.
#[derive(Default)]
struct Reader<'a> {
    tokens: &'a [Token],
    text: &'a str,
    /// The index of the next token.
    at: usize,
    /// Whether the case being read started in a comment line. If so, comment lines count as its data.
    commented: bool,
    cases_read: Vec<ParsedCase>,
    /// An answer that stands before the first case. It shows that each answer stands above its case.
    leading_claim: Option<ClaimedAnswer>,
    /// The line of each token that was read as a part of a case, as an answer or as the number of cases.
    read_lines: Vec<u32>,
    /// The first and last line of each case in `cases_read`.
    spans: Vec<RangeInclusive<u32>>,
}
