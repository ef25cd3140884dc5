//! Shrinking afresh from other failing cases, on smaller boards.
//!
//! A fault that needs particular coordinates can have a smaller case that no edit of the known
//! one leads to.

use super::{Size, shrink};
use crate::case::{Case, MIN_SIZE};
use crate::generate::on_board;
use crate::subject::Deadline;
use crate::subject::{Failure, Finding, Progress};

const CASES_FOR_A_BOARD: usize = 12;
const MOST_RESTARTS: usize = 4;
/// Every board up to this is tried, and after it every multiple of it. The passes find the sizes between.
const STRIDE: u8 = 16;

/// The smallest of `known` and what the other cases shrink to.
pub fn restart(
    known: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
    mut judge: impl FnMut(&Case) -> Option<Failure>,
) -> Finding {
    let mut found = vec![known.clone()];
    let sizes =
        (MIN_SIZE..known.case.size()).filter(|size| *size < STRIDE || size.is_multiple_of(STRIDE));
    for case in sizes.flat_map(|size| on_board(size, 0).take(CASES_FOR_A_BOARD)) {
        if found.len() > MOST_RESTARTS || deadline.has_passed() {
            break;
        }
        if let Some(failure) = judge(&case).filter(|failure| failure.is_like(&known.failure)) {
            found.push(shrink(
                &Finding { case, failure },
                deadline,
                progress,
                &mut judge,
            ));
        }
    }
    found
        .into_iter()
        .min_by_key(|finding| Size::of(&finding.case))
        .unwrap_or_else(|| known.clone())
}
