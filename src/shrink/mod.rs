//! Makes a failing case smaller: small named passes over the game, repeated until none helps.

mod edit;
mod exhaust;
#[cfg(test)]
mod gauntlet_tests;
mod literal;
mod passes;
mod restart;
mod route;
mod shortcut;
mod sparse;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

pub use exhaust::{Exhausted, exhaust};
pub use restart::restart;
use route::Route;
pub use sparse::sparse_games;

use crate::case::Case;
use crate::referee::Referee;
use crate::subject::Deadline;
use crate::subject::Status;
use crate::subject::{Failure, Finding, Progress};

/// Ordered field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// K + L.
    pub items: usize,
    pub board: u8,
    pub seconds: u32,
    /// These two break ties, towards a turn after death that comes early and apples listed as
    /// they are eaten.
    last_turn: u32,
    is_shuffled: bool,
}

impl Size {
    pub fn of(case: &Case) -> Self {
        let referee = Referee::of(case);
        let game = referee.game();
        let meals = game
            .states()
            .windows(2)
            .filter(|pair| pair[1].length > pair[0].length);
        Self {
            is_shuffled: meals
                .zip(case.apples())
                .any(|(pair, &apple)| pair[1].head != apple),
            items: case.items(),
            board: case.size(),
            seconds: game.seconds(),
            last_turn: case.last_turn_time(),
        }
    }
}

/// The smallest case found on which `judge` fails in the same way.
pub fn shrink(
    finding: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
    judge: impl FnMut(&Case) -> Option<Failure>,
) -> Finding {
    let mut failure = finding.failure.clone();
    let moment = failure.moment();
    let mut fails = fails_alike(&mut failure, judge);
    let mut shortcuts = shortcut::shortcuts(&finding.case, moment);
    let size = Size::of(&finding.case);
    shortcuts.retain(|case| Size::of(case) < size);
    shortcuts.sort_by_cached_key(Size::of);
    let start = shortcuts
        .iter()
        .take_while(|_| !deadline.has_passed())
        .find(|case| fails(case));
    let case = shrink_while(start.unwrap_or(&finding.case), deadline, progress, fails);
    Finding { case, failure }
}

/// Whether a case fails as `failure` did. If so, its failure takes that one's place.
fn fails_alike(
    failure: &mut Failure,
    mut judge: impl FnMut(&Case) -> Option<Failure>,
) -> impl FnMut(&Case) -> bool {
    move |case| match judge(case) {
        Some(new) if new.is_like(failure) => {
            *failure = new;
            true
        }
        _ => false,
    }
}

/// `holds` is asked only about smaller cases, and each that it accepts is taken.
fn shrink_while(
    case: &Case,
    deadline: Deadline,
    progress: &dyn Progress,
    mut holds: impl FnMut(&Case) -> bool,
) -> Case {
    let (mut best, mut size, mut route) = (case.clone(), Size::of(case), Route::of(case));
    // A run of an outside program is dear, and many edits lead to the same case.
    let (mut tried, hasher) = (HashSet::new(), RandomState::new());
    let mut is_better = |candidate: &Case, size: Size| {
        if Size::of(candidate) >= size || deadline.has_passed() {
            return false;
        }
        let is_new = tried.insert(hasher.hash_one(candidate));
        is_new && holds(candidate)
    };
    loop {
        let size_before = size;
        for pass in passes::ALL {
            progress.tell(Status::Shrinking {
                items: size.items,
                size: size.board,
            });
            let (mut edits, mut next) = (pass(&route), 0);
            while next < edits.len() && !deadline.has_passed() {
                match edits[next].apply(&route).to_case() {
                    Some(candidate) if is_better(&candidate, size) => {
                        best = candidate;
                        (size, route) = (Size::of(&best), Route::of(&best));
                        edits = pass(&route);
                    }
                    _ => next += 1,
                }
            }
        }
        if size == size_before {
            let mut neighbours = literal::neighbours(&best).into_iter();
            let Some(better) = neighbours.find(|candidate| is_better(candidate, size)) else {
                return best;
            };
            best = better;
            (size, route) = (Size::of(&best), Route::of(&best));
        }
    }
}
