//! Picks the cases out of a pasted log of proptest or cargo-fuzz, which is full of other numbers.

use super::unread::holds_a_turn;
use crate::case::tokens;

/// What each tool prints before the failing input.
const MARKERS: [&str; 2] = ["minimal failing input:", "Output of `std::fmt::Debug`:"];

/// The log with every other line made blank. `None` if the text is no such log.
///
/// A run of lines that hold only data is kept if it has a turn or follows a marker, so that a case
/// which was cut short is refused and not passed over. Any other line is kept if it has a turn.
pub fn cases_only(text: &str) -> Option<String> {
    if !MARKERS.iter().any(|marker| text.contains(marker)) {
        return None;
    }
    let lines: Vec<Line> = tokens::lines(text).map(Line::of).collect();
    let (mut kept, mut follows_marker) = (String::new(), false);
    for run in lines.chunk_by(|one, next| one.is_data && next.is_data && !next.is_marker) {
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

struct Line {
    /// Without the marker, and the name that proptest puts after it.
    text: String,
    is_marker: bool,
    is_data: bool,
}

impl Line {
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
        let is_datum = |word: &str| {
            word.parse::<u64>().is_ok()
                || word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic()
        };
        let is_data = text.trim().starts_with(|c: char| c.is_ascii_digit())
            && text.split_whitespace().all(is_datum);
        Self {
            text: text.trim().into(),
            is_marker: marked.is_some(),
            is_data,
        }
    }
}
