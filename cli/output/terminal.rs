//! Renders a report as text for the terminal, which is the default format of every subcommand that tests a subject.
//! Colours only add emphasis: the text reads the same without them.

use anstyle::{AnsiColor, Style};
use snakediff::internal::{ShownResult, WIDTH, labelled, printable, sections, wrap};

use super::explanation::{self, Paragraph};
use super::{checklist, fix};
use crate::examine::Report;
use crate::verdict::Verdict;
use crate::words::{FixNote, Label, Localise, Message, WriteNote};

/// Renders the whole report, as far as it has been filled in.
pub fn render(report: &Report) -> String {
    let games = report.games();
    let note = |note: &Message| {
        wrap(
            &printable(&Label::Note(note.clone()).localised()),
            WIDTH,
            "      ",
        )
    };
    let parts = [
        explanation::of_report(report, games.as_ref())
            .iter()
            .map(Paragraph::wrapped)
            .collect(),
        games
            .map(|games| games.draw(&Localise::localised))
            .unwrap_or_default(),
        report.examination.notes.iter().map(note).collect(),
        checklist::render(&report.rules),
        commands(report)
            .iter()
            .map(|line| format!("{line}\n"))
            .collect(),
        render_fix(report),
    ];
    let usage: String = report
        .usage
        .iter()
        .map(|line| line.localised() + "\n")
        .collect();
    opening(report) + &usage + &join_spaced(parts)
}

/// Renders the start of a report: the verdict, and the failing case with both answers.
fn opening(report: &Report) -> String {
    let examination = &report.examination;
    let verdict = paint(examination.verdict, &examination.verdict.localised());
    let summary = report
        .search_summary()
        .map(|summary| Paragraph::prose(summary).wrapped());
    let mut parts = vec![format!(
        "{verdict}: {}\n{}",
        printable(&report.subject),
        summary.unwrap_or_default()
    )];
    parts.extend(
        examination
            .obstacle
            .as_ref()
            .map(|obstacle| printable(&obstacle.whole.localised()) + "\n"),
    );
    if let Some(finding) = &examination.finding {
        const BOLD: Style = Style::new().bold();
        let bold = |label: Label| format!("{BOLD}{}{BOLD:#}", label.localised());
        parts.push(format!("{}\n{}", bold(Label::Input), finding.case));
        parts.extend(ShownResult::expected_and_actual(&finding.failure).map(
            |[expected, actual]| {
                labelled(&bold(Label::Expected), &expected.localised())
                    + &labelled(&bold(Label::Actual), &actual.localised())
            },
        ));
    }
    sections(parts)
}

/// Returns the lines that say where the case is saved and what to run next. They must not be wrapped, so that they can
/// be pasted.
pub fn commands(report: &Report) -> Vec<String> {
    let command = if report.saved.is_some() {
        WriteNote::Replay
    } else {
        WriteNote::Repeat
    };
    let lines = [
        report.saved.clone().map(WriteNote::Saved),
        report.replay.clone().map(command),
    ];
    let lines = lines
        .iter()
        .flatten()
        .map(Localise::localised)
        .chain(report.next.as_ref().map(Localise::localised));
    lines.map(|line| printable(&line)).collect()
}

/// Renders the rest of a report whose start was printed before the search for a fix. `name_has_waited` says that the
/// diagnosis was left out of that start, and so belongs here.
pub fn after_fix_search(report: &Report, name_has_waited: bool) -> String {
    let games = report
        .games()
        .filter(|games| name_has_waited && games.other.is_some());
    let sentences = match (name_has_waited, report.gives_advice) {
        (true, _) => explanation::of_diagnosis(report, games.as_ref()),
        (false, true) => explanation::advice(&report.examination.diagnosis),
        (false, false) => Vec::new(),
    };
    join_spaced([
        sentences.iter().map(Paragraph::wrapped).collect(),
        games
            .map(|games| games.draw(&Localise::localised))
            .unwrap_or_default(),
        render_fix(report),
    ])
}

/// Joins the parts that are not empty, with a blank line before each.
fn join_spaced(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(|part| format!("\n{part}"))
        .collect()
}

fn render_fix(report: &Report) -> String {
    let prose = |sentence| match sentence {
        // A command stays on one line, so that it can be pasted.
        FixNote::LookAnyway(_) => printable(&sentence.localised()) + "\n",
        _ => Paragraph::prose(sentence).wrapped(),
    };
    let mut text: String = fix::sentences(report).into_iter().map(prose).collect();
    let Some(found) = report.fix() else {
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
    text.extend(fix::copy(found).map(|copy| printable(&copy.localised()) + "\n"));
    text
}

/// Returns the horizontal line that separates two reports.
pub fn rule() -> String {
    format!("{}\n", "-".repeat(WIDTH))
}

/// Returns `text` in bold and in the colour of `verdict`.
pub fn paint(verdict: Verdict, text: &str) -> String {
    let style = match verdict {
        Verdict::Ok => AnsiColor::Green.on_default(),
        Verdict::ExtraOutput | Verdict::CompileError | Verdict::NotRun | Verdict::Interrupted => {
            AnsiColor::Yellow.on_default()
        }
        _ => AnsiColor::Red.on_default(),
    };
    let style = style.bold();
    format!("{style}{text}{style:#}")
}
