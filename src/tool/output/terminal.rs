//! An outcome for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};

use super::mending;
use crate::harness::report::text::{self, Emphasis, paragraph, printable};
use crate::harness::subject::Verdict;
use crate::tool::examine::{Mending, Outcome};

pub fn render(outcome: &Outcome) -> String {
    opening(outcome) + &rest(outcome)
}

/// The verdict and the counterexample, which need not wait for the search for a fix.
pub fn opening(outcome: &Outcome) -> String {
    text::opening(&outcome.report, paint)
}

pub fn rest(outcome: &Outcome) -> String {
    let saved = outcome.saved.iter().map(|path| format!("Saved:  {}\n", printable(&path.to_string_lossy())));
    let replay = outcome.replay.iter().map(|command| format!("Replay: {}\n", printable(command)));
    let parts = [
        outcome.mending.as_ref().map(fix).unwrap_or_default(),
        text::rest(&outcome.report),
        saved.chain(replay).collect(),
    ];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
}

fn fix(mending: &Mending) -> String {
    let mut text = paragraph(&mending::sentence(mending));
    if let Mending::Fixed(fix) = mending {
        for (sign, row) in mending::rows(&fix.patch.rows) {
            let style = match sign {
                '-' => AnsiColor::Red.on_default(),
                '+' => AnsiColor::Green.on_default(),
                _ => Style::new(),
            };
            text += &format!("{style}{row}{style:#}\n");
        }
        text.extend(
            fix.saved.iter().map(|path| format!("Fixed copy: {}\n", printable(&path.to_string_lossy()))),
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
