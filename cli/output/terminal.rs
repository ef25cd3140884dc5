//! An outcome for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};
use snakediff::internal::{self, Emphasis, Paragraph, Verdict, paragraph, printable};

use super::fix;
use crate::examine::{FixResult, Outcome};
use crate::words::{FixNote, Said, Writing, chosen_locale};

pub fn render(outcome: &Outcome) -> String {
    opening(outcome) + &rest(outcome)
}

/// The verdict and the counterexample, which need not wait for the search for a fix.
pub fn opening(outcome: &Outcome) -> String {
    internal::opening(&outcome.report, paint, chosen_locale())
}

pub fn rest(outcome: &Outcome) -> String {
    let saved =
        outcome
            .saved
            .clone()
            .map(Writing::Saved)
            .into_iter()
            .chain(outcome.replay.clone().map(if outcome.saved.is_some() {
                Writing::Replay
            } else {
                Writing::Repeat
            }));
    let parts = [
        outcome
            .fix_result
            .as_ref()
            .map(render_fix)
            .unwrap_or_default(),
        internal::rest(&outcome.report, chosen_locale()),
        saved.map(|line| printable(&line.said()) + "\n").collect(),
    ];
    parts
        .iter()
        .filter(|part| !part.is_empty())
        .map(|part| format!("\n{part}"))
        .collect()
}

fn render_fix(fix_result: &FixResult) -> String {
    let mut text = paragraph(
        &Paragraph::prose(fix::sentence(fix_result)),
        chosen_locale(),
    );
    if let FixResult::Fixed(found) = fix_result {
        for (sign, row) in fix::rows(&found.patch.rows) {
            let style = match sign {
                '-' => AnsiColor::Red.on_default(),
                '+' => AnsiColor::Green.on_default(),
                _ => Style::new(),
            };
            text += &format!("{style}{row}{style:#}\n");
        }
        text.extend(
            found
                .saved
                .iter()
                .map(|path| printable(&FixNote::Copy(path.clone()).said()) + "\n"),
        );
    }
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
