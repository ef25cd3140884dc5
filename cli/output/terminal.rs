//! An outcome for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};
use snakediff::internal::{self, Emphasis, Paragraph, Verdict, draw, paragraph, printable};

use super::{checklist, fix};
use crate::examine::Outcome;
use crate::words::{FixNote, Said, Writing, chosen_locale};

pub fn render(outcome: &Outcome) -> String {
    let parts = [
        internal::rest(&outcome.report, chosen_locale()),
        checklist::render(&outcome.rules),
        commands(outcome)
            .iter()
            .map(|line| format!("{line}\n"))
            .collect(),
        render_fix(outcome),
    ];
    let usage: String = outcome
        .usage
        .iter()
        .map(|line| line.said() + "\n")
        .collect();
    internal::opening(&outcome.report, paint, chosen_locale()) + &usage + &apart(parts)
}

/// Where the case is saved, and what to run next. No line of these may be wrapped.
pub fn commands(outcome: &Outcome) -> Vec<String> {
    let command = if outcome.saved.is_some() {
        Writing::Replay
    } else {
        Writing::Repeat
    };
    let lines = [
        outcome.saved.clone().map(Writing::Saved),
        outcome.replay.clone().map(command),
    ];
    let lines = lines
        .iter()
        .flatten()
        .map(Said::said)
        .chain(outcome.next.as_ref().map(Said::said));
    lines.map(|line| printable(&line)).collect()
}

/// What follows a report that was printed before the search for a fix.
pub fn sequel(outcome: &Outcome, name_has_waited: bool) -> String {
    let report = &outcome.report;
    let story = report
        .story()
        .filter(|story| name_has_waited && story.other.is_some());
    let sentences = match (name_has_waited, report.gives_advice) {
        (true, _) => internal::likeness(report, story.as_ref()),
        (false, true) => internal::advice(&report.examination.diagnosis),
        (false, false) => Vec::new(),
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
fn apart(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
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
    let Some(found) = outcome.fix() else {
        return text;
    };
    for (sign, row) in fix::rows(found) {
        let style = match sign {
            '-' => AnsiColor::Red.on_default(),
            '+' => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        text += &format!("{style}{row}{style:#}\n");
    }
    text.extend(fix::copy(found).map(|copy| printable(&copy.said()) + "\n"));
    text
}

/// The line between two reports.
pub fn rule() -> String {
    format!("{}\n", "-".repeat(internal::WIDTH))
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
