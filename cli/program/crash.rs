//! Reads the standard error of a crashed program: which exception ended it, what kind of crash that is, and on which
//! line of the user's source it happened. `judge` is the main user.

use regex_lite::Regex;
use snakediff::internal::CrashKind;

use super::prepare::PreparedSource;
use crate::document::SourcePlace;
use crate::text::{self, pattern};
use crate::words::{Message, Symptom};

/// An uncaught exception, a panic or a failed assertion.
pub struct Exception {
    pub name: String,
    /// The whole message, the name included.
    pub message: String,
}

/// The last exception, panic or failed assertion that `stderr` reports, if any.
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

/// Classifies a crash by the message of its exception or sanitizer.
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

/// The innermost line of the source in the stack trace in `stderr`: its number, and a message that quotes it.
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
        place => Symptom::InCell(name, place.to_message(), line),
    };
    Some((number, quotation.into()))
}
