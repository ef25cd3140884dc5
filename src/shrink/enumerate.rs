//! The last step of shrinking: every game smaller than the counterexample, as far as is cheap.

use std::ops::ControlFlow;

use super::{CaseSize, fails_alike};
use crate::case::{Case, MIN_SIZE};
use crate::deadline::Deadline;
use crate::generate::{GameBounds, Generator, Odometer, Strategy};
use crate::progress::{Progress, Stage};
use crate::subject::{Failure, Finding};

const LARGEST_BOARD: u8 = 4;
/// A case with at most this K + L can be reached.
const MOST_ITEMS: usize = 7;
/// For a fault that never shows on these boards, games are tried only up to this K + L.
const FEW_ITEMS: usize = 4;
/// So many guided cases on these boards are asked whether it shows there.
const SAMPLE: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub struct Enumerated<D> {
    pub finding: Finding<D>,
    /// No smaller game is left on the boards that are tried, and the case is on one of them.
    pub is_complete: bool,
}

/// The smallest game that fails in the same way, or `finding` if none is smaller.
pub fn enumerate_smaller<D: Clone>(
    finding: &Finding<D>,
    deadline: Deadline,
    progress: &dyn Progress,
    mut judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> Enumerated<D> {
    let mut generator = Generator::default();
    let (mut best, mut failure) = (finding.case.clone(), finding.failure.clone());
    let mut size = CaseSize::of(&best);
    let is_in_reach = |size: CaseSize| size.items <= MOST_ITEMS && size.board <= LARGEST_BOARD;
    let guided = (0..).map(|index| generator.numbered(Strategy::Guided, 0, index).clone());
    let mut sample = guided
        .filter(|case| case.size() <= LARGEST_BOARD)
        .take(SAMPLE)
        .take_while(|_| !deadline.has_passed());
    let shows_on_small_boards = size.board <= LARGEST_BOARD
        || sample.any(|case| judge(&case).is_some_and(|other| other.is_like(&failure)));
    let most_items = if shows_on_small_boards {
        MOST_ITEMS
    } else {
        FEW_ITEMS
    };
    let mut fails = fails_alike(&mut failure, judge);
    let mut levels = (1..=most_items)
        .flat_map(|items| (MIN_SIZE..=LARGEST_BOARD).map(move |board| (items, board)));
    let ended = levels.try_for_each(|(items, board)| {
        if (items, board) > (size.items, size.board) {
            return ControlFlow::Continue(());
        }
        progress.update(Stage::Enumerating { items });
        generator.each_game(
            GameBounds::by_items(board, items),
            Odometer::default(),
            |case| {
                if deadline.has_passed() {
                    return ControlFlow::Break(());
                }
                if case.items() == items {
                    let candidate = CaseSize::of(case);
                    if (items, board, candidate.seconds) < (size.items, size.board, size.seconds)
                        && fails(case)
                    {
                        (best, size) = (case.clone(), candidate);
                    }
                }
                ControlFlow::Continue(())
            },
        )
    });
    drop(fails);
    Enumerated {
        finding: Finding {
            case: best,
            failure,
        },
        is_complete: ended.is_continue() && is_in_reach(size),
    }
}
