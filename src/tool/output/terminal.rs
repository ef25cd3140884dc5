//! An outcome for the terminal. It reads the same without its colours.

use anstyle::{AnsiColor, Style};

use crate::harness::report::text::{self, Emphasis, printable};
use crate::harness::subject::Verdict;
use crate::tool::examine::Outcome;

pub fn render(outcome: &Outcome) -> String {
    let saved = outcome.saved.iter().map(|path| format!("Saved:  {}\n", printable(&path.to_string_lossy())));
    let replay = outcome.replay.iter().map(|command| format!("Replay: {}\n", printable(command)));
    let (report, footer) = (text::render(&outcome.report, paint), saved.chain(replay).collect::<String>());
    if footer.is_empty() { report } else { format!("{report}\n{footer}") }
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
