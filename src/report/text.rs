//! A report as text, 80 columns wide.

use super::layout::{WIDTH, padded, printable, wrap};
use super::{Paragraph, Report, draw, explanation};
use crate::subject::{Failure, Verdict};
use crate::words::{Label, Locale, Message, Say};

/// What a word is to the reader, so that a terminal can set it off.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Verdict(Verdict),
}

pub type Painter = fn(Emphasis, &str) -> String;

/// As the library prints it: in English, with no colours.
pub fn render(report: &Report) -> String {
    joined(vec![
        opening(report, |_, text| text.into(), Locale::English),
        rest(report, Locale::English),
    ])
}

/// The verdict, and the failing case with both answers.
pub fn opening(report: &Report, paint: Painter, locale: Locale) -> String {
    let examination = &report.examination;
    let verdict = paint(
        Emphasis::Verdict(examination.verdict),
        &examination.verdict.say(locale),
    );
    let effort = report
        .effort()
        .map(|effort| paragraph(&Paragraph::prose(effort), locale))
        .unwrap_or_default();
    let mut parts = vec![format!(
        "{verdict}: {}\n{effort}",
        printable(&report.subject)
    )];
    parts.extend(
        examination
            .obstacle
            .as_ref()
            .map(|obstacle| printable(&obstacle.whole.say(locale)) + "\n"),
    );
    if let Some(finding) = &examination.finding {
        parts.push(format!(
            "{}\n{}",
            paint(Emphasis::Heading, &Label::Input.say(locale)),
            finding.case
        ));
        parts.push(answers(&finding.failure, paint, locale));
    }
    joined(parts)
}

/// The explanation, the boards and the notes.
pub fn rest(report: &Report, locale: Locale) -> String {
    let story = report.story();
    let note = |note: &Message| {
        wrap(
            &printable(&Label::Note(note.clone()).say(locale)),
            WIDTH,
            "      ",
        )
    };
    joined(vec![
        explanation::paragraphs(report, story.as_ref())
            .iter()
            .map(|text| paragraph(text, locale))
            .collect(),
        story
            .map(|story| draw(&story, story.focus, locale))
            .unwrap_or_default(),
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
    let Some([expected, actual]) = failure.expected_and_actual() else {
        return String::new();
    };
    row(Label::Expected, expected.say(locale)) + &row(Label::Actual, actual.say(locale))
}

pub fn paragraph(paragraph: &Paragraph, locale: Locale) -> String {
    wrap(&paragraph.say(locale), WIDTH, "")
}
