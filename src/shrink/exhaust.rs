//! The last step of shrinking: every game smaller than the counterexample, as far as is cheap.

use std::fmt;
use std::ops::ControlFlow;

use super::{Size, fails_alike};
use crate::case::{Case, MIN_SIZE};
use crate::generate::{Bounds, Generator, Odometer};
use crate::oracle::Referee;
use crate::subject::interrupt::Deadline;
use crate::subject::{Failure, Finding, Progress};

const LARGEST_BOARD: u8 = 4;
const MOST_ITEMS: usize = 8;

/// The games that were tried and do not fail in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuledOut {
    /// All smaller games up to [`LARGEST_BOARD`] with at most this K + L.
    pub items: usize,
    pub games: u64,
}

impl fmt::Display for RuledOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the {} smaller games with N ≤ {LARGEST_BOARD}, K + L ≤ {} and no spare apple or turn",
            self.games, self.items
        )
    }
}

/// The smallest game that fails in the same way, or `finding` if none is smaller.
pub fn exhaust(
    finding: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
    judge: impl FnMut(&Case) -> Option<Failure>,
) -> (Finding, RuledOut) {
    let (mut generator, mut referee) = (Generator::default(), Referee::default());
    let (mut best, mut failure) = (finding.case.clone(), finding.failure.clone());
    let mut size = Size::of(&best, &mut referee);
    let mut fails = fails_alike(&mut failure, judge);
    let mut ruled_out = RuledOut { items: 0, games: 0 };
    let mut items = 1;
    while items <= size.items.min(MOST_ITEMS) {
        progress.tell(format_args!("trying every game with K + L = {items}"));
        let mut passed: Vec<(u8, u32)> = Vec::new();
        let whole = (MIN_SIZE..=LARGEST_BOARD).try_for_each(|board| {
            if (items, board) > (size.items, size.board) {
                return ControlFlow::Continue(());
            }
            generator.each_game(Bounds::by_items(board, items), Odometer::default(), |case| {
                if case.items() < items {
                    return ControlFlow::Continue(());
                }
                let candidate = Size::of(case, &mut referee);
                if (items, board, candidate.seconds) < (size.items, size.board, size.seconds) {
                    if fails(case) {
                        (best, size) = (case.clone(), candidate);
                    } else {
                        passed.push((board, candidate.seconds));
                    }
                }
                if deadline.has_passed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        if whole.is_break() {
            break;
        }
        passed.retain(|&(board, seconds)| (items, board, seconds) < (size.items, size.board, size.seconds));
        ruled_out = RuledOut { items, games: ruled_out.games + passed.len() as u64 };
        items += 1;
    }
    drop(fails);
    (Finding { case: best, failure }, ruled_out)
}
