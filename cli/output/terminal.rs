//! An outcome for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};
use snakediff::internal::{self, Emphasis, Paragraph, Verdict, draw, paragraph, printable};

use super::fix;
use crate::examine::Outcome;
use crate::words::{FixNote, Said, Writing, chosen_locale};

pub fn render(outcome: &Outcome) -> String {
    let command = if outcome.saved.is_some() {
        Writing::Replay
    } else {
        Writing::Repeat
    };
    let saved = outcome
        .saved
        .clone()
        .map(Writing::Saved)
        .into_iter()
        .chain(outcome.replay.clone().map(command));
    let parts = [
        internal::rest(&outcome.report, chosen_locale()),
        saved.map(|line| printable(&line.said()) + "\n").collect(),
        render_fix(outcome),
    ];
    internal::opening(&outcome.report, paint, chosen_locale()) + &apart(parts)
}

/// What follows a report that was printed before the search for a fix.
pub fn sequel(outcome: &Outcome, name_has_waited: bool) -> String {
    let report = &outcome.report;
    let story = report
        .story()
        .filter(|story| name_has_waited && story.other.is_some());
    let sentences = match &story {
        Some(story) => internal::likeness(report, Some(story)),
        None if report.gives_advice => internal::advice(&report.examination.diagnosis),
        None => Vec::new(),
    };
    apart([
        sentences
            .iter()
            .map(|sentence| paragraph(sentence, chosen_locale()))
            .collect(),
        story
            .map(|story| draw(&story, story.focus, chosen_locale()))
            .unwrap_or_default(),
        render_fix(outcome),
    ])
}

/// Each part that is not empty, after a blank line.
fn apart(parts: [String; 3]) -> String {
    parts
        .iter()
        .filter(|part| !part.is_empty())
        .map(|part| format!("\n{part}"))
        .collect()
}

fn render_fix(outcome: &Outcome) -> String {
    let prose = |sentence| match sentence {
        // A command stays on one line, so that it can be pasted.
        FixNote::LookAnyway(_) => printable(&sentence.said()) + "\n",
        _ => paragraph(&Paragraph::prose(sentence), chosen_locale()),
    };
    let mut text: String = fix::sentences(outcome).into_iter().map(prose).collect();
    let Some(proposal) = outcome.proposal() else {
        return text;
    };
    for (sign, row) in fix::rows(proposal) {
        let style = match sign {
            '-' => AnsiColor::Red.on_default(),
            '+' => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        text += &format!("{style}{row}{style:#}\n");
    }
    text.extend(fix::copy(proposal).map(|copy| printable(&copy.said()) + "\n"));
    text
}

pub fn paint(emphasis: Emphasis, text: &str) -> String {
    let style = match emphasis {
        Emphasis::Heading => Style::new(),
        Emphasis::Verdict(Verdict::Ok) => AnsiColor::Green.on_default(),
        Emphasis::Verdict(
            Verdict::ExtraOutput | Verdict::CompileError | Verdict::NotRun | Verdict::Interrupted,
        ) => AnsiColor::Yellow.on_default(),
        Emphasis::Verdict(_) => AnsiColor::Red.on_default(),
    };
    let style = style.bold();
    format!("{style}{text}{style:#}")
}
