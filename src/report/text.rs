//! A report as text, 80 columns wide.

use textwrap::core::display_width;

use super::{Paragraph, Report, draw, explanation};
use crate::subject::{Failure, Verdict};
use crate::words::{Label, Locale, Message, Say};

pub const WIDTH: usize = 80;

/// What a word is to the reader, so that a terminal can set it off.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Verdict(Verdict),
}

pub type Painter = fn(Emphasis, &str) -> String;

/// As the library prints it: in English, with no colours.
pub fn render(report: &Report) -> String {
    joined(vec![opening(report, |_, text| text.into(), Locale::English), rest(report, Locale::English)])
}

/// The verdict, and the failing case with both answers.
pub fn opening(report: &Report, paint: Painter, locale: Locale) -> String {
    let examination = &report.examination;
    let verdict = paint(Emphasis::Verdict(examination.verdict), &examination.verdict.say(locale));
    let effort =
        report.effort().map(|effort| paragraph(&Paragraph::prose(effort), locale)).unwrap_or_default();
    let mut parts = vec![format!("{verdict}: {}\n{effort}", printable(&report.subject))];
    parts.extend(examination.obstacle.as_ref().map(|obstacle| printable(&obstacle.whole.say(locale)) + "\n"));
    if let Some(finding) = &examination.finding {
        parts.push(format!("{}\n{}", paint(Emphasis::Heading, &Label::Input.say(locale)), finding.case));
        parts.push(answers(&finding.failure, paint, locale));
    }
    joined(parts)
}

/// The explanation, the boards and the notes.
pub fn rest(report: &Report, locale: Locale) -> String {
    let story = report.story();
    let note = |note: &Message| wrap(&printable(&Label::Note(note.clone()).say(locale)), WIDTH, "      ");
    joined(vec![
        explanation::paragraphs(report, story.as_ref()).iter().map(|text| paragraph(text, locale)).collect(),
        story.map(|story| draw(&story, story.focus, locale)).unwrap_or_default(),
        report.examination.notes.iter().map(note).collect(),
    ])
}

fn joined(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn answers(failure: &Failure, paint: Painter, locale: Locale) -> String {
    const COLUMN: usize = 10;
    let row = |label: Label, answer: String| {
        let answer = wrap(&printable(&answer), WIDTH - COLUMN, "");
        let label = padded(&paint(Emphasis::Heading, &label.say(locale)), COLUMN);
        label + textwrap::indent(&answer, &" ".repeat(COLUMN)).trim() + "\n"
    };
    row(Label::Expected, failure.expected.to_string())
        + &row(Label::Actual, failure.shown_answer().say(locale))
}

pub fn paragraph(paragraph: &Paragraph, locale: Locale) -> String {
    wrap(&paragraph.say(locale), WIDTH, "")
}

/// `text` and the spaces that make it `width` columns wide, whatever its script or colours.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

pub fn flush_right(text: &str, width: usize) -> String {
    format!("{}{text}", " ".repeat(width.saturating_sub(display_width(text))))
}

/// Whole lines of at most `width` columns; those after the first start with `indent`.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    let options = textwrap::Options::new(width)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    // A cell such as (1, 2) stays on one line.
    let glue = |pair: &str| {
        if pair.starts_with(|c: char| c.is_ascii_digit() || c == '-') { ",\u{2007}" } else { ", " }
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

/// Without control codes and the marks that reorder text.
pub fn printable(text: &str) -> String {
    let is_shown = |&c: &char| {
        c == '\n' || !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace('\t', " ").chars().filter(is_shown).collect()
}
