//! Shrinks a finding with quick runs, and confirms the result with full ones.

use crate::diagnose::Theory;
use crate::mistakes::Planted;
use crate::shrink::{Exhausted, exhaust, restart, shrink, sparse_games};
use crate::subject::Deadline;
use crate::subject::Status;
use crate::subject::{Failure, Finding, Progress, Subject, Verdict};

/// How many games of a few legs are drawn. A subject that is expensive to run gets a tenth of them.
const SPARSE_GAMES: usize = 40_000;
/// A case that enumeration has found to be the smallest on its small board gets this many times fewer.
const FEWER_IF_ENUMERATED: usize = 20;

pub fn by_passes(
    subject: &mut dyn Subject,
    found: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Finding {
    let hasty = shrink(found, deadline, progress, |case| {
        subject.judge_hastily(case)
    });
    confirmed(subject, found, hasty, progress).unwrap_or_else(|| {
        // The quick runs misled, so go again with full ones.
        let slow = shrink(found, deadline, progress, |case| subject.judge(case));
        confirmed(subject, found, slow, progress).unwrap_or_else(|| found.clone())
    })
}

pub struct Shrunk {
    pub finding: Finding,
    /// Every smaller game on the smallest boards was tried.
    pub is_smallest: bool,
    /// The theory fails a smaller case, and the subject does not.
    pub refutes_theory: bool,
}

/// Looks for smaller cases that no pass leads to.
///
/// A theory's engine stands in for the subject, which may be a thousand times dearer to run.
pub fn further(
    subject: &mut dyn Subject,
    known: &Finding,
    theory: Option<&Theory>,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Shrunk {
    let unchanged = Shrunk {
        finding: known.clone(),
        is_smallest: false,
        refutes_theory: false,
    };
    let exhausted = match theory {
        None => {
            let restarted = restart(known, deadline.halfway(), progress, |case| {
                subject.judge_hastily(case)
            });
            let draws = if subject.is_expensive() {
                SPARSE_GAMES / 10
            } else {
                SPARSE_GAMES
            };
            let mut judge = |case: &_| subject.judge_hastily(case);
            let exhausted = exhaust(&restarted, deadline.halfway(), progress, &mut judge);
            let draws = if exhausted.is_complete {
                draws / FEWER_IF_ENUMERATED
            } else {
                draws
            };
            let finding = sparse_games(&exhausted.finding, draws, deadline, progress, judge);
            Exhausted {
                is_complete: exhausted.is_complete && finding.case == exhausted.finding.case,
                finding,
            }
        }
        Some(theory) => {
            let mut stand_in = Planted::with(theory.faults.clone());
            let Some(start) = Finding::on(&mut stand_in, &known.case) else {
                return unchanged;
            };
            let exhausted = exhaust(&start, deadline, progress, |case| stand_in.judge(case));
            let case = exhausted.finding.case;
            let judged = subject.judge_hastily(&case);
            let is_unchecked = judged.as_ref().is_some_and(|failure| failure.is_unchecked);
            let Some(failure) = judged.filter(Failure::is_wrong) else {
                return Shrunk {
                    refutes_theory: !subject.is_halted() && !is_unchecked,
                    ..unchanged
                };
            };
            Exhausted {
                finding: Finding { case, failure },
                ..exhausted
            }
        }
    };
    match confirmed(subject, known, exhausted.finding, progress) {
        Some(finding) => Shrunk {
            finding,
            is_smallest: exhausted.is_complete,
            refutes_theory: false,
        },
        None => unchanged,
    }
}

/// `smaller`, if it truly fails as `known` does or proves the subject flaky.
fn confirmed(
    subject: &mut dyn Subject,
    known: &Finding,
    smaller: Finding,
    progress: &dyn Progress,
) -> Option<Finding> {
    if smaller.case == known.case {
        return Some(known.clone());
    }
    progress.tell(Status::Confirming);
    let holds =
        |failure: &Failure| [known.failure.verdict, Verdict::Flaky].contains(&failure.verdict);
    Some(Finding {
        failure: subject
            .confirm(&smaller.case, smaller.failure)
            .filter(holds)?,
        case: smaller.case,
    })
}
