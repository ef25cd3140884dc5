//! Lays text out in columns. Widths are those on a terminal, where a Hangul syllable takes two columns and a colour
//! code none. The library's report and the command's share these functions.

use textwrap::core::display_width;

/// The width of a report, in columns.
pub const WIDTH: usize = 80;

/// Puts spaces after `text` until it is `width` columns wide.
pub fn padded(text: &str, width: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(width.saturating_sub(display_width(text)))
    )
}

/// Wraps `text` into lines of at most `width` columns, each ending in a line break. Every line but the first starts
/// with `indent`.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    let options = textwrap::Options::new(width)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    // A cell such as (1, 2) stays on one line.
    let glue = |pair: &str| {
        if pair.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            ",\u{2007}"
        } else {
            ", "
        }
    };
    let mut pieces = text.split(", ");
    let first = pieces.next().unwrap_or_default().to_owned();
    let glued = pieces.fold(first, |text, piece| text + glue(piece) + piece);
    if text.is_empty() {
        String::new()
    } else {
        textwrap::fill(&glued, options).replace('\u{2007}', " ") + "\n"
    }
}

/// Removes control codes and the characters that reorder text, so that text from outside is safe to print.
pub fn printable(text: &str) -> String {
    let is_shown = |&c: &char| {
        c == '\n'
            || !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace('\t', " ").chars().filter(is_shown).collect()
}

/// A line such as `Expected  4`. A long value goes on in the next lines, under its own start.
pub fn labelled(label: &str, value: &str) -> String {
    const COLUMN: usize = 10;
    let value = wrap(&printable(value), WIDTH - COLUMN, "");
    padded(label, COLUMN) + textwrap::indent(&value, &" ".repeat(COLUMN)).trim() + "\n"
}

/// Joins the parts that are not empty, with a blank line between them. Each part ends in a line break.
pub fn sections(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}

/// Writes a number as `1,234,567`.
pub fn with_commas(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1_000), number % 1_000),
    }
}
