//! Makes what a program printed safe and short enough to show.

/// Without escape sequences, control codes and the marks that reorder text.
pub fn printable(text: &str) -> String {
    let is_shown = |&c: &char| {
        c == '\n' || !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    anstream::adapter::strip_str(&text.replace('\t', " ")).flat_map(str::chars).filter(is_shown).collect()
}

/// The start and the end of a text, on one line.
pub fn clipped(text: &str) -> String {
    const EACH_END: usize = 80;
    let chars: Vec<char> = printable(text).trim().chars().map(|c| if c == '\n' { '⏎' } else { c }).collect();
    match chars.len().checked_sub(2 * EACH_END) {
        Some(1..) => chars[..EACH_END].iter().chain(&['…']).chain(&chars[chars.len() - EACH_END..]).collect(),
        _ => chars.into_iter().collect(),
    }
}

/// The first lines of a long message.
pub fn excerpt(text: &str) -> String {
    let text = printable(text);
    let mut lines: Vec<String> =
        text.trim_end().lines().take(16).map(|line| line.chars().take(200).collect()).collect();
    if text.trim_end().lines().nth(lines.len()).is_some() {
        lines.push("…".into());
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_go_and_long_text_is_cut() {
        assert_eq!(clipped("\x1b[2J\x1b]0;title\x07a\u{9b}\r\x08\u{202e}\n7\n"), "a⏎7");
        assert_eq!(clipped(&format!("{}end", "가".repeat(500))).chars().count(), 161);
        assert_eq!(excerpt(&"line\n".repeat(99)).lines().count(), 17);
    }
}
