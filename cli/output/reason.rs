//! Says in a few words why a solution has its verdict. The summary tables of the terminal and of the page use this.

use crate::examine::Report;
use crate::text::clipped;
use crate::verdict::Verdict;
use crate::words::{Checklist, Count, Localise, Message, TableText};

/// Returns the text of the reason column: where the fix is, the cause of the verdict, and the first rule that failed.
pub fn of(report: &Report) -> String {
    let fix = report.fix().map(|fix| {
        let tabled = if fix.is_hint {
            TableText::LookAt
        } else {
            TableText::FixAt
        };
        tabled(super::fix::places(fix)).localised()
    });
    let rule = super::checklist::first_failed(&report.rules)
        .map(|rule| Checklist::FirstFailed(rule).localised());
    let parts = fix
        .into_iter()
        .chain([clipped(&cause(report).localised())])
        .chain(rule);
    parts.collect::<Vec<_>>().join("; ")
}

/// Returns the score on the user's own tests, such as `3/5`, or `None` if there is no score.
pub fn tests(report: &Report) -> Option<String> {
    report
        .own_tests
        .as_ref()
        .map(|score| format!("{}/{}", score.passed(), score.total))
}

/// Returns the most specific cause known. For a failure that is a startup problem, or else the diagnosed mistakes, or
/// else what went wrong in the run, or else the wrong answer.
fn cause(report: &Report) -> Message {
    let examination = &report.examination;
    let Some(failure) = examination.finding.as_ref().map(|finding| &finding.failure) else {
        return match (&examination.obstacle, examination.verdict) {
            (Some(obstacle), _) => obstacle.summary.clone(),
            (None, Verdict::Ok) => TableText::Cases(Count(examination.cases)).into(),
            (None, _) => TableText::Stopped(Count(examination.cases)).into(),
        };
    };
    let names = examination
        .diagnosis
        .theories
        .iter()
        .map(|theory| Message::quoting(theory.names().join(" + ")));
    match (
        report.startup_problem.first(),
        names.reduce(|one, other| TableText::Either(one, other).into()),
        examination.what_happened(),
    ) {
        (Some(cause), ..) => cause.clone().into(),
        (_, Some(names), _) => names,
        (.., Some(detail))
            if examination.verdict != Verdict::WrongAnswer || failure.actual.is_empty() =>
        {
            detail
        }
        _ => TableText::Prints(failure.actual.clone(), failure.expected).into(),
    }
}
