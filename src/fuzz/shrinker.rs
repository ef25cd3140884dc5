//! The properties of the shrinker that must hold for any case. The `shrink` fuzz target and `repro` check them.

use crate::deadline::Deadline;
use crate::mistakes::{FaultySubject, Mistake};
use crate::referee::true_game;
use crate::shrink::{CaseSize, shrink};
use crate::subject::{Cause, Failure, FailureKind, Finding, PropertyResult, Subject};
use crate::trace::Game;

/// Shrinks the case for one mistake that fails on it. The result must be valid, be no larger, and fail in the same way.
pub fn shrinks_soundly(game: &Game<'_>) -> PropertyResult {
    let case = game.case;
    // The case itself decides which mistake is tried first.
    let first = game.answer() as usize + case.items();
    for mistake in Mistake::all()
        .iter()
        .cycle()
        .skip(first)
        .take(Mistake::all().len())
    {
        let mut subject = FaultySubject::new(mistake.fault);
        let Some(found) = Finding::on(&mut subject, case) else {
            continue;
        };
        let small = shrink(&found, Deadline::NEVER, &(), |case| {
            subject.judge(&true_game(case))
        });
        let recurs = FaultySubject::new(mistake.fault)
            .judge(&true_game(&small.case))
            .as_ref()
            == Some(&small.failure);

        let problem = if small.case.to_string().parse().as_ref() != Ok(&small.case) {
            "is not valid"
        } else if CaseSize::of(&small.case) > CaseSize::of(case) {
            "is larger"
        } else if !recurs || !small.failure.is_like(&found.failure) {
            "does not fail in the same way"
        } else {
            return Ok(());
        };
        let cause =
            Cause::ShrinkerFault(format!("shrunk for {}, the case {problem}", mistake.name));
        return Err(Box::new(
            Failure::new(FailureKind::RuleBroken, game.answer(), "").with_cause(cause),
        ));
    }
    Ok(())
}
