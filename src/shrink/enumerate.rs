//! Tries every game that is smaller than the counterexample, on the smallest boards.
//!
//! This is the only step that can show a case to be the smallest there is. `check::minimise` runs it after the passes.

use std::ops::ControlFlow;

use super::{CaseSize, fails_alike};
use crate::case::{Case, MIN_SIZE};
use crate::deadline::Deadline;
use crate::generate::{GameBounds, Generator, Odometer, Strategy};
use crate::progress::{Progress, Stage};
use crate::subject::{Failure, Finding};

/// Games are enumerated on boards up to this size.
const LARGEST_BOARD: u8 = 4;
/// Games are enumerated up to this many apples and turns.
const MAX_ITEMS: usize = 7;
/// The lower limit on apples and turns for a fault that does not seem to show on these boards at all.
const FEW_ITEMS: usize = 4;
/// How many guided cases on these boards are tried to find out whether the fault shows there.
const SAMPLE: usize = 200;

/// The result of [`enumerate_smaller`].
#[derive(Debug, PartialEq, Eq)]
pub struct Enumerated<D> {
    pub finding: Finding<D>,
    /// Whether the case lies within the enumerated games, and every smaller one of them was tried.
    pub is_complete: bool,
}

/// Finds the smallest enumerated game on which `judge` fails in the same way. If there is none, `finding` stays.
pub fn enumerate_smaller<D: Clone>(
    finding: &Finding<D>,
    deadline: Deadline,
    progress: &dyn Progress,
    mut judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> Enumerated<D> {
    let mut generator = Generator::default();
    let (mut best, mut failure) = (finding.case.clone(), finding.failure.clone());
    let mut size = CaseSize::of(&best);
    let is_in_reach = |size: CaseSize| size.items <= MAX_ITEMS && size.board <= LARGEST_BOARD;
    let guided = (0..).map(|index| generator.numbered(Strategy::Guided, 0, index).clone());
    let mut sample = guided
        .filter(|case| case.size() <= LARGEST_BOARD)
        .take(SAMPLE)
        .take_while(|_| !deadline.has_passed());
    let shows_on_small_boards = size.board <= LARGEST_BOARD
        || sample.any(|case| judge(&case).is_some_and(|other| other.is_like(&failure)));
    let most_items = if shows_on_small_boards {
        MAX_ITEMS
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
