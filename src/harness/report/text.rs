//! A report as text, 80 columns wide.

use super::{Report, counted, draw, explanation, grouped};
use crate::harness::subject::{Failure, Verdict};

pub const WIDTH: usize = 80;

/// What a word is to the reader, so that a terminal can set it off.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Verdict(Verdict),
}

pub type Painter = fn(Emphasis, &str) -> String;

pub fn plain(_: Emphasis, text: &str) -> String {
    text.into()
}

pub fn render(report: &Report, paint: Painter) -> String {
    joined(vec![opening(report, paint), rest(report)])
}

/// The verdict, and the failing case with both answers.
pub fn opening(report: &Report, paint: Painter) -> String {
    let examination = &report.examination;
    let verdict = paint(Emphasis::Verdict(examination.verdict), &examination.verdict.to_string());
    let mut parts =
        vec![format!("{verdict}: {}\n{}", printable(&report.subject), paragraph(&effort(report)))];
    parts.extend(examination.trouble.as_ref().map(|trouble| printable(trouble) + "\n"));
    if let Some(finding) = &examination.finding {
        parts.push(format!("{}\n{}", paint(Emphasis::Heading, "Input"), finding.case));
        parts.push(answers(&finding.failure, paint));
    }
    joined(parts)
}

/// The explanation, the boards and the notes.
pub fn rest(report: &Report) -> String {
    let story = report.story();
    let note = |note: &String| wrap(&format!("Note: {}", printable(note)), WIDTH, "      ");
    joined(vec![
        explanation::paragraphs(report, story.as_ref()).iter().map(|text| paragraph(text)).collect(),
        story.map(|story| draw(&story, story.focus)).unwrap_or_default(),
        report.examination.notes.iter().map(note).collect(),
    ])
}

fn joined(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// What was tried.
pub fn effort(report: &Report) -> String {
    let examination = &report.examination;
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let file = report.file.as_ref().map(|file| format!(" of {}", printable(file))).unwrap_or_default();
    let cases = counted(examination.cases, "case");
    match (&examination.finding, examination.verdict) {
        (Some(finding), _) => {
            let (found, now) = (examination.lines_found, finding.case.to_string().lines().count());
            let shrunk =
                if now < found { format!("; shrunk from {found} lines to {now}") } else { String::new() };
            format!("Failed on case {}{file}{seed}{shrunk}.", grouped(examination.cases))
        }
        (None, Verdict::Ok) => {
            format!("No failure in {cases}{file} ({:.1} s{seed}).", examination.search_time.as_secs_f32())
        }
        (None, Verdict::Interrupted) => format!("Stopped after {cases}{file}{seed}. This is not a pass."),
        (None, _) => String::new(),
    }
}

fn answers(failure: &Failure, paint: Painter) -> String {
    let actual = printable(if failure.actual.is_empty() { "(nothing)" } else { &failure.actual });
    let actual = wrap(&format!("Actual    {actual}"), WIDTH, "          ");
    let [expected_label, actual_label] = ["Expected", "Actual"].map(|label| paint(Emphasis::Heading, label));
    format!("{expected_label}  {}\n{}", failure.expected, actual.replacen("Actual", &actual_label, 1))
}

pub fn paragraph(text: &str) -> String {
    if text.starts_with(' ') { format!("{text}\n") } else { wrap(text, WIDTH, "") }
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
