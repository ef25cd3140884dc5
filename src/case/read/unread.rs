//! The reader's safety net: text that looks like a part of a case is either read or refused, and never dropped.
//!
//! The reader skips titles and remarks by rules of thumb, which can be wrong. So when it has finished, this module
//! looks at each line once more, with a simple test that shares none of those rules.

use super::{ReadError, Reader};
use crate::case::Expected;
use crate::case::tokens;

impl Reader<'_> {
    /// Returns an error for the first line that has more case-like words than the reader has read from it.
    pub(super) fn refuse_unread(&self) -> Result<(), ReadError> {
        let mut read = self.read_lines.iter().copied().peekable();
        let mut spans = self.spans.iter().peekable();
        for (text, line) in tokens::lines(self.text).zip(1..) {
            let words_read = std::iter::from_fn(|| read.next_if_eq(&line)).count();
            while spans.next_if(|span| *span.end() < line).is_some() {}
            // Inside a case, an unread turn is one that the user has commented out: the count of turns agreed without
            // it.
            let accepts_lone_turn =
                words_read == 0 && spans.peek().is_none_or(|span| !span.contains(&line));
            if case_like_words(&tokens::plain(text), accepts_lone_turn, true) > words_read {
                return Err(self.unexpected(line, Expected::WholeCase));
            }
        }
        Ok(())
    }
}

/// Whether `line` holds a piece of a case that includes a turn. With `accepts_lone_turn`, `4 D` alone is such a piece.
pub fn holds_a_turn(line: &str, accepts_lone_turn: bool) -> bool {
    case_like_words(line, accepts_lone_turn, false) > 0
}

/// Counts the words of `line` that stand in runs which could be a piece of a case.
///
/// Such a run has three or more numbers and single letters in a row. It must hold a turn or, if `accepts_start` is set,
/// start with a possible N. If `accepts_lone_turn` is set, one turn is a run too.
fn case_like_words(line: &str, accepts_lone_turn: bool, accepts_start: bool) -> usize {
    let line = line.replace("\\n", " ").replace("\\r", " ");
    let stretches = line.split(|c: char| !c.is_ascii_alphanumeric() && !" ,'\"".contains(c));
    let count = |stretch: &str| {
        let words: Vec<&str> = stretch
            .split([' ', ',', '\'', '"'])
            .flat_map(without_glue)
            .collect();
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let runs = words.chunk_by(|one, next| {
            is_number(next) && (is_number(one) || one.len() == 1)
                || is_number(one) && next.len() == 1
        });
        let case_like = |run: &[&str]| {
            let run = if is_number(&run[0]) { run } else { &run[1..] };
            let has_turn = run.iter().any(|word| ["D", "L", "d", "l"].contains(word));
            let starts_as_case = run.first().is_some_and(|first| {
                first
                    .parse()
                    .is_ok_and(|size: u8| (2..=100).contains(&size))
            });
            let is_lone_turn = accepts_lone_turn && has_turn && stretch.contains(&run.join(" "));
            if run.len() >= 3 && (has_turn || accepts_start && starts_as_case) || is_lone_turn {
                run.len()
            } else {
                0
            }
        };
        runs.map(case_like).sum::<usize>()
    };
    stretches.map(count).sum()
}

/// Splits a word where digits and letters meet, so that `3D` and `case3` are each two words.
fn without_glue(word: &str) -> impl Iterator<Item = &str> {
    let is_digit = word.starts_with(|c: char| c.is_ascii_digit());
    let (first, rest) = word.split_at(
        word.find(|c: char| c.is_ascii_digit() != is_digit)
            .unwrap_or(word.len()),
    );
    [first, rest].into_iter().filter(|part| !part.is_empty())
}
