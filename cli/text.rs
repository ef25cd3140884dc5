//! Helpers for text that comes from outside, such as a user's source or a program's output. They search it, re-encode
//! it, and make it safe and short enough to show. Most parts of the command use them.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use snakediff::internal::{guess_encoding, printable};

/// Returns a `&'static Regex` for a literal pattern, which is compiled on first use.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Encodes `text` in the way that `bytes` were saved: in their encoding, and with their byte-order mark.
pub fn encode_like(bytes: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let encoded = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0,
    };
    [&bytes[..mark], &encoded].concat()
}

/// Puts spaces before `text` until it is `width` columns wide.
pub fn flush_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(textwrap::core::display_width(text))) + text
}

/// Removes escape sequences and control codes from `text`. Line breaks stay, and each tab becomes a space.
pub fn plain(text: &str) -> String {
    printable(&anstream::adapter::strip_str(&text.replace('\t', " ")).to_string())
}

/// Like [`plain`], but keeps tabs.
pub fn verbatim(line: &str) -> String {
    line.split('\t').map(plain).collect::<Vec<_>>().join("\t")
}

/// Makes `text` plain and puts it on one line. A long text keeps only its start and its end.
pub fn clipped(text: &str) -> String {
    /// How many characters are kept at each end.
    const EACH_END: usize = 80;
    let chars: Vec<char> = plain(text)
        .trim()
        .chars()
        .map(|c| if c == '\n' { '⏎' } else { c })
        .collect();
    match chars.len().checked_sub(2 * EACH_END) {
        Some(1..) => chars[..EACH_END]
            .iter()
            .chain(&['…'])
            .chain(&chars[chars.len() - EACH_END..])
            .collect(),
        _ => chars.into_iter().collect(),
    }
}

/// Returns the last line of `text` that is not blank, shortened by [`clipped`].
pub fn last_words(text: &str) -> Option<String> {
    text.lines()
        .rfind(|line| !line.trim().is_empty())
        .map(clipped)
}

/// Returns the first 16 lines of a long message as plain text, each cut to 200 characters.
pub fn excerpt(text: &str) -> String {
    let text = plain(text);
    let mut lines: Vec<String> = text
        .trim_end()
        .lines()
        .take(16)
        .map(|line| line.chars().take(200).collect())
        .collect();
    if text.trim_end().lines().nth(lines.len()).is_some() {
        lines.push("…".into());
    }
    lines.join("\n")
}

/// Removes the indent of the first line of code from every line that starts with it. Blank lines and `#` comments do
/// not count as code.
pub fn without_first_indent(code: &str) -> String {
    let first = code
        .lines()
        .find(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        .unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    code.split('\n')
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_go_and_long_text_is_cut() {
        assert_eq!(
            clipped("\x1b[2J\x1b]0;title\x07a\u{9b}\r\x08\u{202e}\n7\n"),
            "a⏎7"
        );
        assert_eq!(
            clipped(&format!("{}end", "가".repeat(500))).chars().count(),
            161
        );
        assert_eq!(excerpt(&"line\n".repeat(99)).lines().count(), 17);
    }
}
