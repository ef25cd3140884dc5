//! Makes a failing case smaller: small named passes over the game, repeated until none helps.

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

/// Ordered field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    /// K + L.
    pub items: usize,
    pub board: u8,
    pub seconds: u32,
    /// These two break ties, towards a turn after death that comes early and apples listed as
    /// they are eaten.
    last_turn: u32,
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

/// The smallest case found on which `judge` fails in the same way.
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

/// Whether a case fails as `failure` did. If so, its failure takes that one's place.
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

/// `holds` is asked only about smaller cases, and each that it accepts is taken.
fn shrink_while(
    case: &Case,
    deadline: Deadline,
    progress: &dyn Progress,
    mut holds: impl FnMut(&Case) -> bool,
) -> Case {
    let (mut best, mut size, mut route) = (case.clone(), CaseSize::of(case), Route::of(case));
    // A run of an outside program is dear, and many edits lead to the same case.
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
