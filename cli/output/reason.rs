//! Why a solution has its verdict, in a few words.

use snakediff::internal::Verdict;

use crate::examine::{Outcome, Proposal};
use crate::text::clipped;
use crate::words::{Count, Message, Said, Tabled};

pub fn of(outcome: &Outcome) -> String {
    let fix = outcome.proposal().map(|proposal| {
        let tabled = match proposal {
            Proposal { is_hint: true, .. } => Tabled::LookAt,
            _ if proposal.is_fix() => Tabled::FixAt,
            _ => Tabled::StepAt,
        };
        tabled(super::fix::places(proposal)).said()
    });
    fix.into_iter()
        .chain([clipped(&cause(outcome).said())])
        .collect::<Vec<_>>()
        .join("; ")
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
    match (&outcome.non_starter, &failure.detail) {
        (Some(cause), _) => cause.clone().into(),
        _ if !examination.mistakes().is_empty() => {
            Message::quoting(examination.mistakes().join(" + "))
        }
        (_, Some(detail))
            if failure.verdict != Verdict::WrongAnswer || failure.actual.is_empty() =>
        {
            detail.clone()
        }
        _ => Tabled::Prints(failure.actual.clone(), failure.expected).into(),
    }
}
