//! Runs the shrinkers of the `shrink` module on a subject. `explain` calls [`by_passes`] first, and [`further`] later.
//!
//! Shrinking takes thousands of runs, so it uses the subject's short timeout. That can mislead, so the result is always
//! confirmed with a full run.

use crate::deadline::Deadline;
use crate::diagnose::Theory;
use crate::mistakes::FaultySubject;
use crate::progress::{Progress, Stage};
use crate::referee::true_game;
use crate::shrink::{Enumerated, enumerate_smaller, restart, shrink, sparse_games};
use crate::subject::{Failure, FailureKind, Finding, Subject};

/// How many games with few turns are tried. A subject that is expensive to run gets a tenth of them.
const SPARSE_GAMES: usize = 40_000;
/// Divides that number if enumeration has already shown the case to be the smallest on the small boards.
const FEWER_IF_ENUMERATED: usize = 20;

/// Shrinks `found` with the shrinker's passes. Returns `found` itself if no smaller case is confirmed.
pub fn by_passes<S: Subject>(
    subject: &mut S,
    found: &Finding<S::Details>,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Finding<S::Details> {
    let quick = shrink(found, deadline, progress, |case| {
        subject.judge_with_short_timeout(&true_game(case))
    });
    confirmed(subject, found, quick, progress).unwrap_or_else(|| {
        // The quick runs misled, so go again with full ones.
        let slow = shrink(found, deadline, progress, |case| {
            subject.judge(&true_game(case))
        });
        confirmed(subject, found, slow, progress).unwrap_or_else(|| found.clone())
    })
}

/// The result of [`further`].
pub struct Shrunk<D> {
    pub finding: Finding<D>,
    /// Whether every smaller game on the smallest boards was tried.
    pub is_smallest: bool,
    /// Whether the theory failed a smaller case that the subject passes, which shows the theory to be wrong.
    pub refutes_theory: bool,
}

/// Looks for a smaller failing case that the passes cannot reach, by trying new games.
///
/// If there is a `theory`, its faulty engine runs in the place of the subject, which may be a thousand times slower.
/// Only the result is then tried on the subject.
pub fn further<S: Subject>(
    subject: &mut S,
    known: &Finding<S::Details>,
    theory: Option<&Theory>,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Shrunk<S::Details> {
    let unchanged = Shrunk {
        finding: known.clone(),
        is_smallest: false,
        refutes_theory: false,
    };
    let enumerated = match theory {
        None => {
            let restarted = restart(known, deadline.halfway(), progress, |case| {
                subject.judge_with_short_timeout(&true_game(case))
            });
            let draws = if subject.is_expensive() {
                SPARSE_GAMES / 10
            } else {
                SPARSE_GAMES
            };
            let mut judge = |case: &_| subject.judge_with_short_timeout(&true_game(case));
            let enumerated =
                enumerate_smaller(&restarted, deadline.halfway(), progress, &mut judge);
            let draws = if enumerated.is_complete {
                draws / FEWER_IF_ENUMERATED
            } else {
                draws
            };
            let finding = sparse_games(&enumerated.finding, draws, deadline, progress, judge);
            Enumerated {
                is_complete: enumerated.is_complete && finding.case == enumerated.finding.case,
                finding,
            }
        }
        Some(theory) => {
            let mut stand_in = FaultySubject::with(theory.faults.clone());
            let Some(start) = Finding::on(&mut stand_in, &known.case) else {
                return unchanged;
            };
            let enumerated = enumerate_smaller(&start, deadline, progress, |case| {
                stand_in.judge(&true_game(case))
            });
            let case = enumerated.finding.case;
            let judged = subject.judge_with_short_timeout(&true_game(&case));
            let is_unchecked = judged.as_ref().is_some_and(|failure| failure.is_unchecked);
            let Some(failure) = judged.filter(Failure::is_serious) else {
                return Shrunk {
                    refutes_theory: !subject.is_halted() && !is_unchecked,
                    ..unchanged
                };
            };
            Enumerated {
                finding: Finding { case, failure },
                is_complete: enumerated.is_complete,
            }
        }
    };
    match confirmed(subject, known, enumerated.finding, progress) {
        Some(finding) => Shrunk {
            finding,
            is_smallest: enumerated.is_complete,
            refutes_theory: false,
        },
        None => unchanged,
    }
}

/// Runs `smaller` through [`Subject::confirm`]. Returns it if it fails with the same kind as `known`, or shows the
/// subject to be flaky.
fn confirmed<S: Subject>(
    subject: &mut S,
    known: &Finding<S::Details>,
    smaller: Finding<S::Details>,
    progress: &dyn Progress,
) -> Option<Finding<S::Details>> {
    if smaller.case == known.case {
        return Some(known.clone());
    }
    progress.update(Stage::Confirming);
    let is_alike = |failure: &Failure<S::Details>| {
        [known.failure.kind, FailureKind::Flaky].contains(&failure.kind)
    };
    Some(Finding {
        failure: subject
            .confirm(&true_game(&smaller.case), smaller.failure)
            .filter(is_alike)?,
        case: smaller.case,
    })
}
