//! Why a solution has its verdict, in a few words.

use snakediff::internal::Verdict;

use crate::examine::Outcome;
use crate::text::clipped;
use crate::words::{Checklist, Count, Message, Said, Tabled};

pub fn of(outcome: &Outcome) -> String {
    let fix = outcome.fix().map(|fix| {
        let tabled = if fix.is_hint {
            Tabled::LookAt
        } else {
            Tabled::FixAt
        };
        tabled(super::fix::places(fix)).said()
    });
    let rule = super::checklist::first_failed(&outcome.rules)
        .map(|rule| Checklist::FirstFailed(rule).said());
    let parts = fix
        .into_iter()
        .chain([clipped(&cause(outcome).said())])
        .chain(rule);
    parts.collect::<Vec<_>>().join("; ")
}

/// How many of the user's own tests it passed, if there are any.
pub fn tests(outcome: &Outcome) -> Option<String> {
    outcome
        .own_tests
        .as_ref()
        .map(|score| format!("{}/{}", score.passed(), score.total))
}

fn cause(outcome: &Outcome) -> Message {
    let examination = &outcome.report.examination;
    let Some(failure) = examination.finding.as_ref().map(|finding| &finding.failure) else {
        return match (&examination.obstacle, examination.verdict) {
            (Some(obstacle), _) => obstacle.summary.clone(),
            (None, Verdict::Ok) => Tabled::Cases(Count(examination.cases)).into(),
            (None, _) => Tabled::Stopped(Count(examination.cases)).into(),
        };
    };
    let names = examination
        .diagnosis
        .theories
        .iter()
        .map(|theory| Message::quoting(theory.names().join(" + ")));
    match (
        &outcome.non_starter,
        names.reduce(|one, other| Tabled::Either(one, other).into()),
        &failure.detail,
    ) {
        (Some(cause), ..) => cause.clone().into(),
        (_, Some(names), _) => names,
        (.., Some(detail))
            if failure.verdict != Verdict::WrongAnswer || failure.actual.is_empty() =>
        {
            detail.clone()
        }
        _ => Tabled::Prints(failure.actual.clone(), failure.expected).into(),
    }
}
