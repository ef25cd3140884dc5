//! Runs a whole check: searches for a failing case, shrinks it, and diagnoses the fault.
//!
//! Every subject takes this one path. The caller fills in a [`CheckPlan`] and gets a [`CheckResult`], which `report`
//! can put into words. The callers are `api`, `fuzz` and the command.

mod explain;
mod minimise;
mod result;
mod search;
mod watched;

use std::time::Instant;

pub use result::{CheckNote, CheckResult, Tally};
pub use search::{CaseBatches, SearchBudget};

use crate::deadline::{CancelToken, Clock, TimeLimit};
use crate::progress::Progress;
use crate::referee::true_game;
use crate::subject::{Finding, Subject};

/// The cases that a check tries, and the limits on each of its stages.
pub struct CheckPlan {
    pub batches: CaseBatches,
    pub budget: SearchBudget,
    /// The time for shrinking. `None` leaves a failing case as it was found.
    pub shrink_time: Option<TimeLimit>,
    /// The clock that measures the fixed time limits of the diagnosis.
    pub work_clock: Clock,
    /// Stops every stage early. The result then holds what has been found so far.
    pub cancel: CancelToken,
}

impl CheckPlan {
    /// Searches for a failure, and then shrinks and diagnoses the first one.
    ///
    /// `subjects` are copies of one subject. Each gets a thread of its own.
    pub fn run<S: Subject>(
        mut self,
        subjects: &mut [S],
        progress: &dyn Progress,
    ) -> CheckResult<S::Details> {
        let started = Instant::now();
        let searched = search::search(
            subjects,
            &mut self.batches,
            self.budget,
            self.cancel,
            progress,
        );
        let (search_time, mut cases) = (started.elapsed(), searched.tally.cases);

        let has_minor_failure_too = searched.finding.is_some() && searched.first_minor.is_some();
        let found = searched.finding.or_else(|| {
            let (number, Finding { case, failure }) = searched.first_minor?;
            let failure = subjects[0].confirm(&true_game(&case), failure)?;
            cases = number;
            Some(Finding { case, failure })
        });
        let explained = found.map(|found| self.explain(subjects, found, progress));
        CheckResult {
            cases,
            tally: searched.tally,
            search_time,
            cut_short: searched.cut_short,
            has_minor_failure_too,
            ..explained.unwrap_or_default()
        }
    }
}
