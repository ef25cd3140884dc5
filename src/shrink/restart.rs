//! Looks for other failing cases on smaller boards, and shrinks each of them afresh.
//!
//! A fault that needs particular coordinates can have a smaller case that no edit of the known one leads to.
//! `check::minimise` calls this when no mistake has been named.

use super::{CaseSize, shrink};
use crate::case::{Case, MIN_SIZE};
use crate::deadline::Deadline;
use crate::generate::cases_on_board;
use crate::progress::Progress;
use crate::subject::{Failure, Finding};

const CASES_FOR_A_BOARD: usize = 12;
/// The search stops once this many other failing cases have been shrunk.
const MAX_RESTARTS: usize = 4;
/// Every board size below this is tried, and above it only its multiples. The passes find the sizes in between.
const STRIDE: u8 = 16;

/// Returns the smallest of `known` and the shrunk forms of the other failing cases.
pub fn restart<D: Clone>(
    known: &Finding<D>,
    deadline: Deadline,
    progress: &dyn Progress,
    mut judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> Finding<D> {
    let mut found = vec![known.clone()];
    let sizes =
        (MIN_SIZE..known.case.size()).filter(|size| *size < STRIDE || size.is_multiple_of(STRIDE));
    for case in sizes.flat_map(|size| cases_on_board(size, 0).take(CASES_FOR_A_BOARD)) {
        if found.len() > MAX_RESTARTS || deadline.has_passed() {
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
        .min_by_key(|finding| CaseSize::of(&finding.case))
        .unwrap_or_else(|| known.clone())
}
