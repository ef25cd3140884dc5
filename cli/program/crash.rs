//! What a crashed program said, in the user's own terms.

use regex_lite::Regex;
use snakediff::internal::CrashKind;

use super::prepare::PreparedSource;
use crate::document::SourcePlace;
use crate::text::{self, pattern};
use crate::words::{Message, Symptom};

pub struct Exception {
    pub name: String,
    /// The whole message, the name included.
    pub message: String,
}

/// The exception or panic that `stderr` ends with.
pub fn exception(stderr: &str) -> Option<Exception> {
    let forms: [&Regex; 5] = [
        pattern!(r#"(?m)^(?:Exception in thread "[^"]*"|Caused by:) ([\w.$]+).*"#),
        pattern!(r"(?m)^([\w.]*(?:Error|Exception|Empty|StopIteration))\b.*"),
        pattern!(r"(panicked) at .*\n.*"),
        pattern!(r"terminate called after throwing an instance of '(.*)'(?:\n.*what.*)?"),
        pattern!(r"(Assertion) .* failed"),
    ];
    let found = forms
        .iter()
        .find_map(|form| form.captures_iter(stderr).last())?;
    let noise = pattern!(
        r#"^Exception in thread "[^"]*" |^Caused by: | at \S+:\d+:\d+| called after throwing an instance of"#
    );
    let message = noise
        .replace_all(&found[0], "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    Some(Exception {
        name: text::clipped(&found[1]),
        message: text::clipped(&message),
    })
}

/// The kind of crash that an exception's or a sanitizer's message tells of.
pub fn kind(message: &str) -> CrashKind {
    let too_deep = pattern!(
        r"RecursionError|StackOverflow|Maximum call stack|stack.overflow|overflowed its stack"
    );
    let bad_lookup = pattern!(
        r"(?i)Index|KeyError|empty|NoSuchElement|NullPointer|null pointer|StopIteration|EOFError|out.of.(bounds|range)|of (undefined|null)|not iterable|`None`|buffer-overflow|use-after|SEGV"
    );
    match (too_deep.is_match(message), bad_lookup.is_match(message)) {
        (true, _) => CrashKind::TooDeep,
        (_, true) => CrashKind::BadLookup,
        _ => CrashKind::Other,
    }
}

/// The innermost line of the source that `stderr` mentions: its number, and a quotation of it.
pub fn place(stderr: &str, prepared: &PreparedSource) -> Option<(usize, Message)> {
    let mention = Regex::new(&format!(
        r#"{}(?::|", line )(\d+)"#,
        regex_lite::escape(&prepared.source.name)
    ))
    .ok()?;
    let mut mentions = mention.captures_iter(stderr);
    let innermost = if stderr.contains("most recent call last") {
        mentions.last()
    } else {
        mentions.next()
    };
    let number: usize = innermost?[1].parse().ok()?;
    let line = prepared.original.lines().nth(number.checked_sub(1)?)?;
    let (name, line) = (text::plain(&prepared.shown_name()), text::clipped(line));
    let quotation = match SourcePlace::of(&prepared.source.text, number) {
        SourcePlace { cell: None, .. } => Symptom::AtLine(name, number, line),
        place => Symptom::InCell(name, place.words(), line),
    };
    Some((number, quotation.into()))
}
