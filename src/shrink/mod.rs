//! Makes a failing case smaller, by editing the game that it describes and not its text.
//!
//! Removing one turn from the text sends the rest of the game somewhere else, and the failure is lost. So a case is
//! turned into a `route`, with a step for each second. The `passes` propose edits to the route, such as cutting out a
//! leg, and the later turns and apples move along with it. An edit is kept if the case is smaller and still fails in
//! the same way. [`shrink`] repeats the passes until none helps.
//!
//! `shortcut` gives a long game a simpler start, and `literal` changes single numbers when the passes are stuck.
//!
//! Edits reach only the cases near the first one. `restart`, `enumerate` and `sparse` therefore try entirely new games.
//! `check::minimise` calls all of these.

mod edit;
mod enumerate;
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

pub use enumerate::{Enumerated, enumerate_smaller};
pub use restart::restart;
use route::Route;
pub use sparse::sparse_games;

use crate::case::Case;
use crate::deadline::Deadline;
use crate::progress::{Progress, Stage};
use crate::referee::true_game;
use crate::subject::{Failure, Finding};

/// The size of a case. Sizes are compared field by field, so the first field matters most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    /// The number of apples and turns, K + L.
    pub items: usize,
    pub board: u8,
    /// The length of the game.
    pub seconds: u32,
    /// The time of the last turn. It breaks a tie in favour of an earlier turn after death.
    last_turn: u32,
    /// Whether the apples are listed in another order than they are eaten in. It breaks any remaining tie.
    is_shuffled: bool,
}

impl CaseSize {
    pub fn of(case: &Case) -> Self {
        let game = true_game(case).trace;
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

/// Shrinks `finding` with the passes. Returns the smallest case found on which `judge` fails in the same way.
pub fn shrink<D: Clone>(
    finding: &Finding<D>,
    deadline: Deadline,
    progress: &dyn Progress,
    judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> Finding<D> {
    let mut failure = finding.failure.clone();
    let suspect_second = failure.suspect_second();
    let mut fails = fails_alike(&mut failure, judge);
    let mut shortcuts = shortcut::shortcuts(&finding.case, suspect_second);
    let size = CaseSize::of(&finding.case);
    shortcuts.retain(|case| CaseSize::of(case) < size);
    shortcuts.sort_by_cached_key(CaseSize::of);
    let start = shortcuts
        .iter()
        .take_while(|_| !deadline.has_passed())
        .find(|case| fails(case));
    let case = shrink_while(start.unwrap_or(&finding.case), deadline, progress, fails);
    Finding { case, failure }
}

/// Returns a test of whether a case fails in the same way as `failure`. Each time that one does, `failure` is replaced
/// by that case's failure.
fn fails_alike<D>(
    failure: &mut Failure<D>,
    mut judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> impl FnMut(&Case) -> bool {
    move |case| match judge(case) {
        Some(new) if new.is_like(failure) => {
            *failure = new;
            true
        }
        _ => false,
    }
}

/// Applies the passes to `case` until none gives a smaller case for which `holds` is true. `holds` is called only with
/// cases smaller than the best so far, and every case that it accepts becomes the best.
fn shrink_while(
    case: &Case,
    deadline: Deadline,
    progress: &dyn Progress,
    mut holds: impl FnMut(&Case) -> bool,
) -> Case {
    let (mut best, mut size, mut route) = (case.clone(), CaseSize::of(case), Route::of(case));
    // Many edits lead to the same case, and a run of an outside program is expensive, so no case is tried twice.
    let (mut tried, hasher) = (HashSet::new(), RandomState::new());
    let mut is_better = |candidate: &Case, size: CaseSize| {
        if CaseSize::of(candidate) >= size || deadline.has_passed() {
            return false;
        }
        let is_new = tried.insert(hasher.hash_one(candidate));
        is_new && holds(candidate)
    };
    loop {
        let size_before = size;
        for pass in passes::ALL {
            progress.update(Stage::Shrinking {
                items: size.items,
                size: size.board,
            });
            let (mut edits, mut next) = (pass(&route), 0);
            while next < edits.len() && !deadline.has_passed() {
                match edits[next].apply(&route).to_case() {
                    Some(candidate) if is_better(&candidate, size) => {
                        best = candidate;
                        (size, route) = (CaseSize::of(&best), Route::of(&best));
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
            (size, route) = (CaseSize::of(&best), Route::of(&best));
        }
    }
}
