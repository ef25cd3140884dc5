//! The library's report of a failure: English text, 80 columns wide.

use super::layout::{WIDTH, labelled, printable, sections, with_commas, wrap};
use super::{Explanation, GameComparison, ShownResult};
use crate::check::CheckResult;
use crate::subject::Finding;

/// The report of `result`, for the subject called `name`. It is empty if the check found no failure.
pub fn render(name: &str, seed: Option<u64>, result: &CheckResult) -> String {
    let Some(finding @ Finding { case, failure }) = &result.finding else {
        return String::new();
    };
    let games = GameComparison::of_finding(finding, &result.diagnosis);
    let explanations = Explanation::of_failure(
        failure,
        &result.diagnosis,
        result.condition.as_ref(),
        Some(&games),
    );
    let with_advice = |explanation: &Explanation| match explanation.named_mistake() {
        Some(mistake) => format!("{explanation} {}", mistake.fault.advice()),
        None => explanation.to_string(),
    };
    let paragraph = |text: String| wrap(&printable(&text), WIDTH, "");
    let results = ShownResult::expected_and_actual(failure).map(|[expected, actual]| {
        labelled("Expected", &expected.to_string()) + &labelled("Actual", &actual.to_string())
    });
    let note = |note| wrap(&format!("Note: {note}"), WIDTH, "      ");
    sections([
        format!(
            "{}: {}\n{}",
            failure.kind,
            printable(name),
            paragraph(search_summary(finding, seed, result))
        ),
        format!("Input\n{case}"),
        results.unwrap_or_default(),
        explanations
            .iter()
            .map(with_advice)
            .map(paragraph)
            .collect(),
        games.draw(&ToString::to_string),
        result.notes.iter().map(note).collect(),
    ])
}

/// The line under the heading, such as "Failed on case 25, seed 1; shrunk from 40 lines to 9."
fn search_summary(finding: &Finding, seed: Option<u64>, result: &CheckResult) -> String {
    let cases = with_commas(result.cases);
    let seed = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let (before, after) = (result.lines_found, finding.case.to_string().lines().count());
    if finding.failure.stall().is_some() {
        // Other threads go on while one hangs, so the number of the failing case is not known.
        let plural = if result.cases == 1 { "" } else { "s" };
        format!("Stopped after {cases} case{plural}{seed}. This is not a pass.")
    } else if after < before {
        format!("Failed on case {cases}{seed}; shrunk from {before} lines to {after}.")
    } else {
        format!("Failed on case {cases}{seed}.")
    }
}
