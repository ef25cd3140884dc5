//! The strict parser, which accepts only the judge's format, byte for byte.
//!
//! The `validate` command uses it, and so does the code that loads the gauntlet and a fuzzer's saved cases.

use super::limits::{self, AppleSet};
use super::{Case, CaseError, ReadError, Side, Turn};
use crate::case::{Expected, FormatFlaw, ReadErrorKind};

/// Parses `bytes`, which must be exactly what some case prints as.
pub fn validate(bytes: &[u8]) -> Result<Case, ReadError> {
    let mut lines = Lines {
        rest: bytes,
        number: 0,
    };
    let size = lines.read(Expected::Size, |[n]| Some(limits::size(number(n)?)))?;
    let mut apple_set = AppleSet::new(size);
    let mut apples = Vec::new();
    for _ in 0..lines.read(Expected::AppleCount, |[k]| {
        Some(limits::apple_count(number(k)?))
    })? {
        apples.push(lines.read(Expected::AnyApple, |[row, column]| {
            Some(apple_set.insert(number(row)?, number(column)?))
        })?);
    }
    let mut turns: Vec<Turn> = Vec::new();
    for _ in 0..lines.read(Expected::TurnCount, |[l]| {
        Some(limits::turn_count(number(l)?))
    })? {
        let previous = turns.last().map_or(0, |turn| turn.time);
        turns.push(lines.read(Expected::AnyTurn, |[time, letter]| {
            let side = [("L", Side::Left), ("D", Side::Right)]
                .into_iter()
                .find(|side| side.0 == letter)?
                .1;
            Some(limits::time(previous, number(time)?).map(|time| Turn::new(time, side)))
        })?);
    }
    match lines.rest {
        [] => Ok(Case {
            size,
            apples,
            turns,
        }),
        _ => Err(ReadError::new(
            lines.number + 1,
            ReadErrorKind::AfterLastTurn,
        )),
    }
}

/// Parses digits that have no sign and no leading zero.
fn number(word: &str) -> Option<u64> {
    word.parse()
        .ok()
        .filter(|_| word == "0" || !word.starts_with(['0', '+']))
}

/// The input that has not been parsed yet, and the number of the last line that has.
struct Lines<'a> {
    rest: &'a [u8],
    number: u32,
}

impl Lines<'_> {
    /// Parses the next line, which must have `N` words. `parse` returns `None` if the words have the wrong form, and an
    /// error if their values break a limit.
    fn read<const N: usize, T>(
        &mut self,
        expected: Expected,
        parse: impl FnOnce([&str; N]) -> Option<Result<T, CaseError>>,
    ) -> Result<T, ReadError> {
        let line = self
            .rest
            .split_inclusive(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        self.rest = &self.rest[line.len()..];
        self.number += 1;
        let text = str::from_utf8(line)
            .ok()
            .and_then(|text| text.strip_suffix('\n'));
        let words = text
            .filter(|text| text.matches(' ').count() == N - 1)
            .map(|text| {
                let mut words = text.split(' ');
                std::array::from_fn(|_| words.next().unwrap_or_default())
            });
        let parsed = words.and_then(parse).ok_or_else(|| {
            let shown = line[..line.len().min(40)].escape_ascii();
            ReadError::new(
                self.number,
                ReadErrorKind::NotExactFormat(flaw(line), expected, shown.to_string()),
            )
        })?;
        parsed.map_err(|error| ReadError::new(self.number, error))
    }
}

/// Says what is wrong with a line that could not be parsed.
fn flaw(line: &[u8]) -> FormatFlaw {
    match line {
        [] => FormatFlaw::EndsTooSoon,
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => FormatFlaw::ByteOrderMark,
        _ if line.contains(&b'\r') => FormatFlaw::CarriageReturn,
        [b'\n'] => FormatFlaw::BlankLine,
        [.., b' ' | b'\t', b'\n'] => FormatFlaw::TrailingSpace,
        [.., b'\n'] => FormatFlaw::Other,
        _ => FormatFlaw::NoNewline,
    }
}
