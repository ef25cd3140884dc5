//! Picks the cases out of a pasted log of a test or a fuzzer, which is full of other numbers.
//!
//! The reader runs these filters before it makes tokens. Each keeps the number of lines, so that an error names the
//! line of the user's file.

use super::unread::holds_a_turn;
use crate::case::tokens;

/// What proptest and cargo-fuzz print before the failing input.
const MARKERS: [&str; 2] = ["minimal failing input:", "Output of `std::fmt::Debug`:"];

/// The starts of the lines that end a marked input.
const AFTER_THE_INPUT: [&str; 6] = [
    "successes:",
    "Reproduce with",
    "note:",
    "---- ",
    "failures:",
    "test result:",
];

/// Phrases that show a text to be a log.
const SIGNS: [&str; 3] = ["panicked at ", "libFuzzer", "Replay: cargo fuzz run "];

/// Removes the prefix that a CI system has put before each line: everything up to a time stamp, or a label that all the
/// lines share. Returns `None` if there is no such prefix.
pub fn without_margin(text: &str) -> Option<String> {
    let lines: Vec<&str> = tokens::lines(text).collect();
    let written = || lines.iter().filter(|line| !line.trim().is_empty());
    let stamped = written()
        .filter(|line| after_time_stamp(line).is_some())
        .count();
    let joined = |cut: &dyn Fn(&str) -> Option<&str>| {
        lines
            .iter()
            .flat_map(|line| [cut(line).unwrap_or(line), "\n"])
            .collect()
    };
    if 2 * stamped > written().count() {
        return Some(joined(&after_time_stamp));
    }

    // The shortest case has four lines.
    written().nth(3)?;
    let first = written().next()?;
    let mut labels = first
        .rmatch_indices(['|', ']', ':', '>', '\t'])
        .map(|(at, _)| &first[..=at]);
    let label = labels.find(|label| written().all(|line| line.starts_with(label)))?;
    let is_a_name = label.contains(char::is_alphabetic) && !holds_a_turn(label, false);
    is_a_name.then(|| joined(&|line| line.strip_prefix(label)))
}

/// What follows the first word with a time of day in it, such as `2026-07-15T01:02:03.4Z` or `[01:02:03]`.
fn after_time_stamp(line: &str) -> Option<&str> {
    let is_time = |bytes: &[u8]| {
        let fits = |(&byte, &form): (&u8, &u8)| {
            if form == b'0' {
                byte.is_ascii_digit()
            } else {
                byte == form
            }
        };
        bytes.iter().zip(b"00:00:00").all(fits)
    };
    let at = line.as_bytes().windows(8).position(is_time)?;
    if holds_a_turn(&line[..at], false) {
        return None;
    }
    let rest = line[at..].split_once([' ', '\t']);
    Some(rest.map_or("", |(_, rest)| rest))
}

/// Blanks every line of a log except the cases that follow one of the [`MARKERS`]. Returns `None` if there is none.
///
/// The failing input may be a tuple or a struct, and the case may be any one of its values.
pub fn marked_cases(text: &str) -> Option<String> {
    let mut is_in_input = false;
    let values: Vec<LogLine> = tokens::lines(text)
        .map(|line| {
            let line = tokens::plain(line);
            let is_marker = MARKERS.iter().any(|marker| line.contains(marker));
            is_in_input = is_marker
                || is_in_input
                    && !AFTER_THE_INPUT
                        .iter()
                        .any(|words| line.trim_start().starts_with(words));
            let last_value = line
                .rsplit(['=', ':', ',', '(', '[', '{'])
                .next()
                .filter(|_| is_in_input)
                .unwrap_or_default();
            LogLine {
                is_labelled: last_value.len() < line.len(),
                ..LogLine::of(last_value)
            }
        })
        .collect();
    let mut kept = String::new();
    for run in values.chunk_by(|one, next| one.is_data && next.is_data && !next.is_labelled) {
        let is_case = run
            .iter()
            .any(|line| line.is_data && holds_a_turn(&line.text, true));
        kept.extend(
            run.iter()
                .flat_map(|line| [if is_case { &line.text } else { "" }, "\n"]),
        );
    }
    (!kept.trim().is_empty()).then_some(kept)
}

/// Blanks every line of a log that is no part of a case. This is for a log with no marked case. Returns `None` if the
/// text is not a log.
///
/// A run of lines that hold only data is kept if it has a turn or follows a marker. So a case that was cut short causes
/// an error, and is not skipped. Any other line is kept if it has a turn.
pub fn cases_only(text: &str) -> Option<String> {
    let has_words_of_a_log = MARKERS
        .iter()
        .chain(&SIGNS)
        .any(|words| text.contains(words));
    if !has_words_of_a_log && tokens::lines(text).all(|line| printed_by_dbg(line).is_none()) {
        return None;
    }
    let lines: Vec<LogLine> = tokens::lines(text).map(LogLine::of).collect();
    let (mut kept, mut follows_marker) = (String::new(), false);
    for run in lines.chunk_by(|one, next| one.is_data && next.is_data && !next.is_labelled) {
        follows_marker |= run[0].is_marker;
        let is_wanted = run[0].is_data && follows_marker
            || run
                .iter()
                .any(|line| holds_a_turn(&line.text, line.is_data));
        follows_marker &= run[0].text.is_empty();
        kept.extend(
            run.iter()
                .flat_map(|line| [if is_wanted { &line.text } else { "" }, "\n"]),
        );
    }
    Some(kept)
}

/// The value in a line such as `[src/main.rs:7:5] &case = 3`.
fn printed_by_dbg(line: &str) -> Option<&str> {
    let (place, rest) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
    let (_, value) = rest.rsplit_once(" = ")?;
    (place.contains(".rs:") && !holds_a_turn(&rest[..rest.len() - value.len()], false))
        .then_some(value)
}

/// One line of a log, sorted by what it holds.
struct LogLine {
    /// The line without its marker, and without the variable name that proptest or `dbg!` puts before a value.
    text: String,
    is_marker: bool,
    /// Whether a marker or a `dbg!` label was removed from the line, which means that a new value starts on it.
    is_labelled: bool,
    /// Whether the text is only numbers and single letters, as a line of a case is.
    is_data: bool,
}

impl LogLine {
    fn of(line: &str) -> Self {
        let line = tokens::plain(line);
        let marked = MARKERS
            .iter()
            .find_map(|marker| line.split_once(marker))
            .filter(|(before, _)| !holds_a_turn(before, false));
        let text = marked.map_or(&*line, |(_, rest)| match rest.split_once(" = ") {
            Some((name, value)) if !name.trim().contains(' ') => value,
            _ => rest,
        });
        let text = printed_by_dbg(text).unwrap_or(text);
        let is_datum = |word: &str| {
            word.parse::<u64>().is_ok()
                || word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic()
        };
        let is_labelled = text.len() < line.len();
        let is_data = text.trim().starts_with(|c: char| c.is_ascii_digit())
            && text.split_whitespace().all(is_datum);
        Self {
            text: text.trim().into(),
            is_marker: marked.is_some(),
            is_labelled,
            is_data,
        }
    }
}
