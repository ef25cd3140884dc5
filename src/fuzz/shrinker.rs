//! What must hold of the shrinker, for any case.

use crate::case::Case;
use crate::mistakes::{Planted, catalogue};

use crate::referee::solve;
use crate::shrink::{Size, shrink};
use crate::subject::Deadline;
use crate::subject::{Failure, Finding, Holds, Subject, Verdict};
use crate::words::Message;

/// Shrunk for a mistake that fails on it, a case is valid, is no larger, and fails in the same way.
pub fn shrinks_soundly(case: &Case) -> Holds {
    // The case itself decides which mistake is tried first.
    let first = solve(case) as usize + case.items();
    for mistake in catalogue()
        .iter()
        .cycle()
        .skip(first)
        .take(catalogue().len())
    {
        let mut subject = Planted::new(mistake.fault);
        let Some(found) = Finding::on(&mut subject, case) else {
            continue;
        };
        let small = shrink(&found, Deadline::NEVER, &(), |case| subject.judge(case));
        let recurs =
            Planted::new(mistake.fault).judge(&small.case).as_ref() == Some(&small.failure);

        let problem = if small.case.to_string().parse().as_ref() != Ok(&small.case) {
            "is not valid"
        } else if Size::of(&small.case) > Size::of(case) {
            "is larger"
        } else if !recurs || !small.failure.is_like(&found.failure) {
            "does not fail in the same way"
        } else {
            return Ok(());
        };
        let detail = Message::quoting(format!("shrunk for {}, the case {problem}", mistake.name));
        return Err(Box::new(
            Failure::new(Verdict::RuleBroken, solve(case), "").because(detail),
        ));
    }
    Ok(())
}
