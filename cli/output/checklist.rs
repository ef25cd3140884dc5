//! Words the checklist that shows which rules of the game a failing program gets right. The terminal calls [`render`],
//! and the page lays out the same lines itself.

use snakediff::internal::{WIDTH, padded, printable, wrap};

use super::terminal::paint;
use crate::examine::{RuleMark, RuleResult};
use crate::rules::Rule;
use crate::text::clipped;
use crate::verdict::Verdict;
use crate::words::{Checklist, Localise};

/// One rule's line of the checklist. It is serialised into the page's data.
#[derive(serde::Serialize)]
pub struct ChecklistLine {
    passed: Option<bool>,
    /// The result as it is shown, such as `pass` or `FAIL`.
    mark: String,
    rule: String,
    /// For a failed rule, what happened in its game and where that game is saved.
    details: Vec<String>,
}

/// Returns the checklist's opening sentence and its lines. There are no lines if every rule passed. Returns `None` if
/// there is no checklist.
pub fn in_words(results: &[RuleResult]) -> Option<(String, Vec<ChecklistLine>)> {
    results.first()?;
    Some(match first_failed(results) {
        None => (Checklist::AllPass.localised(), Vec::new()),
        Some(_) => (
            Checklist::Heading.localised(),
            results.iter().map(line).collect(),
        ),
    })
}

pub fn first_failed(results: &[RuleResult]) -> Option<Rule> {
    let failed = results.iter().find(|result| passed(result) == Some(false));
    failed.map(|result| result.games.rule)
}

/// Returns whether the rule passed, or `None` if it was not played because it depends on a rule that failed.
pub fn passed(result: &RuleResult) -> Option<bool> {
    match result.mark {
        RuleMark::Passed => Some(true),
        RuleMark::Failed(..) => Some(false),
        RuleMark::NotPlayed => None,
    }
}

fn line(result: &RuleResult) -> ChecklistLine {
    let (mark, details) = match &result.mark {
        RuleMark::Passed => (Checklist::Pass, Vec::new()),
        RuleMark::NotPlayed => (Checklist::NotPlayed, Vec::new()),
        RuleMark::Failed(finding, saved) => {
            let failure = &finding.failure;
            let result = match Verdict::from(failure.kind) {
                Verdict::WrongAnswer if failure.actual.is_empty() => {
                    Checklist::GotNothing(failure.expected)
                }
                Verdict::WrongAnswer => Checklist::Got(failure.expected, clipped(&failure.actual)),
                verdict => Checklist::EndedIn(failure.expected, verdict),
            };
            let saved = saved.clone().map(|path| Checklist::Game(path).localised());
            (
                Checklist::Fail,
                [result.localised()].into_iter().chain(saved).collect(),
            )
        }
    };
    ChecklistLine {
        passed: passed(result),
        mark: mark.localised(),
        rule: result.games.rule.localised(),
        details: details.iter().map(|detail| printable(detail)).collect(),
    }
}

/// Returns the legend for the rules that were not played, if there are any.
pub fn key(results: &[RuleResult]) -> Option<String> {
    let has_waiting = results.iter().any(|result| passed(result).is_none());
    has_waiting.then(|| Checklist::Key.localised())
}

/// Renders the checklist for the terminal. The text is empty if there are no results.
pub fn render(results: &[RuleResult]) -> String {
    const MARK_WIDTH: usize = 6;
    let Some((sentence, lines)) = in_words(results) else {
        return String::new();
    };
    let mut text = wrap(&sentence, WIDTH, "");
    for ChecklistLine {
        passed,
        mark,
        rule,
        details,
    } in lines
    {
        let mark = match passed {
            Some(true) => paint(Verdict::Ok, &mark),
            Some(false) => paint(Verdict::WrongAnswer, &mark),
            None => mark,
        };
        text += &format!("  {}{rule}\n", padded(&mark, MARK_WIDTH));
        text.extend(
            details
                .iter()
                .map(|detail| format!("  {:MARK_WIDTH$}  {detail}\n", "")),
        );
    }
    text + &key(results).map_or(String::new(), |key| wrap(&key, WIDTH, ""))
}
