//! A report for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Report, Story, counted, draw, grouped};
use crate::program::text::printable;
use crate::subject::{Finding, Verdict};

pub const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();

pub fn render(report: &Report) -> String {
    let examination = &report.examination;
    let style = style(examination.verdict);
    let mut parts = vec![format!(
        "{style}{}{style:#}: {}\n{}",
        examination.verdict,
        printable(&report.subject),
        paragraph(&effort(report))
    )];
    parts.extend(examination.trouble.as_ref().map(|trouble| printable(trouble) + "\n"));
    if let (Some(finding), Some(story)) = (&examination.finding, report.story()) {
        parts.push(format!("{BOLD}Input{BOLD:#}\n{}", finding.case));
        parts.push(answers(finding));
        parts.push(explanation(report, &story).iter().map(|sentences| paragraph(sentences)).collect());
        parts.push(draw(&story, story.focus));
    }
    parts.push(
        examination
            .notes
            .iter()
            .map(|note| wrap(&format!("Note: {}", printable(note)), WIDTH, "      "))
            .collect(),
    );
    let saved = report.saved.iter().map(|path| format!("Saved:  {}\n", printable(&path.to_string_lossy())));
    parts.push(
        saved
            .chain(report.replay.iter().map(|command| format!("Replay: {}\n", printable(command))))
            .collect(),
    );
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

pub fn style(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Ok => AnsiColor::Green,
        Verdict::ExtraOutput | Verdict::CompileError | Verdict::NotRun => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    colour.on_default().bold()
}

/// What was tried.
pub fn effort(report: &Report) -> String {
    let examination = &report.examination;
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let file = report.file.as_ref().map(|file| format!(" of {}", printable(file))).unwrap_or_default();
    match &examination.finding {
        Some(finding) => {
            let (found, now) = (examination.lines_found, finding.case.to_string().lines().count());
            let shrunk =
                if now < found { format!("; shrunk from {found} lines to {now}") } else { String::new() };
            format!("Failed on case {}{file}{seed}{shrunk}.", grouped(examination.cases))
        }
        None if examination.verdict == Verdict::Ok && examination.cases > 0 => {
            let time = examination.search_time.as_secs_f32();
            format!("No failure in {}{file} ({time:.1} s{seed}).", counted(examination.cases, "case"))
        }
        None => String::new(),
    }
}

fn answers(Finding { failure, .. }: &Finding) -> String {
    let actual = if failure.actual.is_empty() { "(nothing)" } else { &failure.actual };
    format!(
        "{BOLD}Expected{BOLD:#}  {}\n{}",
        failure.expected,
        wrap(&format!("Actual    {actual}"), WIDTH, "          ").replacen(
            "Actual",
            &format!("{BOLD}Actual{BOLD:#}"),
            1
        )
    )
}

/// The facts of a failure and, if there is one, its diagnosis.
pub fn explanation(report: &Report, story: &Story) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let Some(Finding { failure, .. }) = &report.examination.finding else { return paragraphs };
    let cause = |detail: &String| match failure.second {
        Some(second) => format!("First wrong in second {second}: {detail}."),
        None => format!("What happened: {detail}"),
    };
    paragraphs.extend(
        failure.detail.iter().map(cause).flat_map(|cause| cause.lines().map(printable).collect::<Vec<_>>()),
    );
    paragraphs.push(story.ending());
    match report.examination.diagnosis.map(|diagnosis| diagnosis.mistake) {
        Some(mistake) => {
            paragraphs.extend(story.parting().filter(|_| failure.second.is_none()));
            paragraphs.push(format!(
                "Mistake: {}. The program {}. {}",
                mistake.name, mistake.summary, mistake.advice
            ));
        }
        None => paragraphs.extend(story.features()),
    }
    paragraphs
}

pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH, "")
}

/// Whole lines of at most `width` columns; those after the first start with `indent`.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    let options = textwrap::Options::new(width)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    if text.is_empty() { String::new() } else { textwrap::fill(text, options) + "\n" }
}

/// `text` and the spaces that make it `width` columns wide, Korean included.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
