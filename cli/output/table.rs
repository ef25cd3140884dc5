//! The terminal's summary table of several solutions, with each one's verdict and the reason for it. `folder` puts it
//! at the end of the output.

use snakediff::internal::{WIDTH, padded};
use textwrap::core::display_width;

use super::reason;
use super::terminal::paint;
use crate::examine::Report;
use crate::text::clipped;
use crate::words::{Localise, TableText};

/// The greatest width of the name column. A wider name gets a line of its own.
const WIDEST_NAME: usize = 32;

pub fn render(reports: &[Report]) -> String {
    let names = short_names(reports);
    let has_tests = reports.iter().any(|report| report.own_tests.is_some());
    let name_width = names
        .iter()
        .map(|name| display_width(name))
        .filter(|&width| width <= WIDEST_NAME)
        .fold(8, usize::max);
    let verdict_width = reports
        .iter()
        .map(|report| report.examination.verdict.to_string().len())
        .fold(7, usize::max);
    let row = |name: &str, verdict: &str, tests: &str, reason: &str| {
        let name = if display_width(name) > name_width {
            format!("{name}\n{:name_width$}", "")
        } else {
            padded(name, name_width)
        };
        let tests = if has_tests {
            padded(tests, 7) + "  "
        } else {
            String::new()
        };
        let indent = name_width + verdict_width + display_width(&tests) + 4;
        let reason = textwrap::wrap(reason, WIDTH - indent).join(&format!("\n{:indent$}", ""));
        format!(
            "{name}  {}  {tests}{reason}",
            padded(verdict, verdict_width)
        )
        .trim_end()
        .to_owned()
            + "\n"
    };
    let rows = reports.iter().zip(&names).map(|(report, name)| {
        let verdict = report.examination.verdict;
        let tests = reason::tests(report).unwrap_or_default();
        row(
            name,
            &paint(verdict, &verdict.to_string()),
            &tests,
            &reason::of(report),
        )
    });
    row(
        &TableText::Solution.localised(),
        &TableText::Verdict.localised(),
        &TableText::Tests.localised(),
        &TableText::Reason.localised(),
    ) + &rows.collect::<String>()
}

/// Returns each subject's path without the leading folders that all of them share. The other folders stay, because they
/// may be named after the solutions' owners.
fn short_names(reports: &[Report]) -> Vec<String> {
    let paths: Vec<Vec<&str>> = reports
        .iter()
        .map(|report| report.subject.split(std::path::is_separator).collect())
        .collect();
    let is_shared = |&at: &usize| {
        paths
            .iter()
            .all(|path| at + 1 < path.len() && path[at] == paths[0][at])
    };
    let shared = (0..paths.first().map_or(0, Vec::len))
        .take_while(is_shared)
        .count();
    paths
        .iter()
        .map(|path| clipped(&path[shared..].join(std::path::MAIN_SEPARATOR_STR)))
        .collect()
}
