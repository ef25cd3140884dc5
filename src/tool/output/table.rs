//! Tables for the terminal: what a run exercised, and how several solutions did.

use std::fmt::Write;

use textwrap::core::display_width;

use super::terminal::paint;
use crate::harness::campaign::Tally;
use crate::harness::report::text::{Emphasis, WIDTH};
use crate::harness::report::{counted, grouped};
use crate::harness::subject::Verdict;
use crate::harness::trace::{Group, Situation};
use crate::tool::document::Place;
use crate::tool::examine::Outcome;
use crate::tool::text::clipped;

const WIDEST_NAME: usize = 32;

pub fn exercised(tally: &Tally) -> String {
    let mut text = format!(
        "Exercised in {}, {} of play:\n",
        counted(tally.cases, "case"),
        counted(tally.seconds, "second")
    );
    for (group, heading) in
        [(Group::Ending, "Endings"), (Group::Play, "Situations"), (Group::Limit, "Limits")]
    {
        let cell = |situation: &Situation| {
            format!("{:<28}{:>10}", situation.label(), grouped(tally.showing[situation.index()]))
        };
        let cells: Vec<_> =
            Situation::ALL.iter().filter(|situation| situation.group() == group).map(cell).collect();
        let _ = writeln!(text, "{heading}");
        for pair in cells.chunks(2) {
            let _ = writeln!(text, "  {}", pair.join("  "));
        }
    }
    text
}

pub fn solutions(outcomes: &[Outcome]) -> String {
    let names = short_names(outcomes);
    let has_tests = outcomes.iter().any(|outcome| outcome.own_tests.is_some());
    let name_width = names
        .iter()
        .map(|name| display_width(name))
        .filter(|&width| width <= WIDEST_NAME)
        .fold(8, usize::max);
    let verdict_width = outcomes
        .iter()
        .map(|outcome| outcome.report.examination.verdict.to_string().len())
        .fold(7, usize::max);
    let row = |name: &str, verdict: &str, tests: &str, reason: &str| {
        let name = if display_width(name) > name_width {
            format!("{name}\n{:name_width$}", "")
        } else {
            padded(name, name_width)
        };
        let tests = if has_tests { format!("{tests:<7}  ") } else { String::new() };
        let indent = name_width + verdict_width + tests.len() + 4;
        let reason = textwrap::wrap(reason, WIDTH - indent).join(&format!("\n{:indent$}", ""));
        format!("{name}  {}  {tests}{reason}", padded(verdict, verdict_width)).trim_end().to_owned() + "\n"
    };
    let rows = outcomes.iter().zip(&names).map(|(outcome, name)| {
        let verdict = outcome.report.examination.verdict;
        let tests = outcome.own_tests.map(|(passed, total)| format!("{passed}/{total}")).unwrap_or_default();
        row(name, &paint(Emphasis::Verdict(verdict), &verdict.to_string()), &tests, &reason(outcome))
    });
    row("Solution", "Verdict", "Tests", "Reason") + &rows.collect::<String>()
}

/// Each path without the folders that all of them share, so that their owners' names stay.
fn short_names(outcomes: &[Outcome]) -> Vec<String> {
    let paths: Vec<Vec<&str>> = outcomes
        .iter()
        .map(|outcome| outcome.report.subject.split(std::path::is_separator).collect())
        .collect();
    let is_shared = |&at: &usize| paths.iter().all(|path| at + 1 < path.len() && path[at] == paths[0][at]);
    let shared = (0..paths.first().map_or(0, Vec::len)).take_while(is_shared).count();
    paths.iter().map(|path| clipped(&path[shared..].join(std::path::MAIN_SEPARATOR_STR))).collect()
}

/// Why it has its verdict, in a few words.
pub fn reason(outcome: &Outcome) -> String {
    let Some(fix) = outcome.fix() else { return cause(outcome) };
    let mut places: Vec<String> =
        fix.patch.rows.iter().filter(|row| row.sign != ' ').map(|row| row.place.to_string()).collect();
    places.dedup();
    format!(
        "fix at line{} {}; {}",
        if places.len() > 1 { "s" } else { "" },
        places.join(", "),
        cause(outcome)
    )
}

fn cause(outcome: &Outcome) -> String {
    let (report, examination) = (&outcome.report, &outcome.report.examination);
    let first_line = |text: &str| {
        clipped(
            text.lines()
                .find(|line| line.to_lowercase().contains("error"))
                .or(text.lines().next())
                .unwrap_or_default(),
        )
    };
    let Some(finding) = &examination.finding else {
        return match (&examination.trouble, examination.verdict) {
            (Some(trouble), Verdict::CompileError) if trouble.starts_with("The ") => {
                clipped(trouble.lines().next().unwrap_or_default())
            }
            (Some(trouble), _) => first_line(trouble),
            (None, Verdict::Ok) => counted(examination.cases, "case"),
            (None, _) => format!("stopped after {}", counted(examination.cases, "case")),
        };
    };
    let failure = &finding.failure;
    match (&report.inside, &failure.detail) {
        (Some(inside), _) if inside.never_plays && !inside.paragraphs.is_empty() => {
            inside.paragraphs[0].split(". ").next().unwrap_or_default().into()
        }
        _ if !examination.mistakes().is_empty() => examination.mistakes().join(" + "),
        (_, Some(detail)) if failure.verdict != Verdict::WrongAnswer || failure.actual.is_empty() => {
            first_line(detail)
        }
        _ => {
            let line = outcome
                .departure
                .as_ref()
                .and_then(|departure| departure.line)
                .filter(|_| outcome.fix().is_none());
            let place = line
                .map(|line| {
                    format!(
                        "; see line {}",
                        Place::of(outcome.source.as_deref().unwrap_or_default(), line as usize)
                    )
                })
                .unwrap_or_default();
            format!("prints {}, not {}{place}", failure.actual, failure.expected)
        }
    }
}

/// `text` and the spaces that make it `width` columns wide, whatever its script or colours.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}
