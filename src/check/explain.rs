//! The stages of a check that follow the search: shrinking the failing case, and diagnosing its fault.
//!
//! The diagnosis comes between two rounds of shrinking. It needs a small case, and the second round is much faster if a
//! known mistake can stand in for the subject. `CheckPlan::run` calls this, and so do the checks of a single case.

use std::time::Duration;

use super::{CheckNote, CheckPlan, CheckResult, minimise};
use crate::diagnose::{Diagnosis, diagnose, measure_condition};
use crate::progress::{Progress, Stage};
use crate::subject::{Evidence, FailureKind, Finding, Subject};

/// The limit on comparing the subject with the catalogue. It is measured by the plan's work clock, over all threads.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(30);
/// The limit on each of the two sets of cases that measure a condition, by the same clock.
const CONDITION_TIME: Duration = Duration::from_secs(4);

impl CheckPlan {
    /// Shrinks `finding` and diagnoses its fault. The plan's batches and budget play no part here.
    pub fn explain<S: Subject>(
        &self,
        subjects: &mut [S],
        mut finding: Finding<S::Details>,
        progress: &dyn Progress,
    ) -> CheckResult<S::Details> {
        let lines_found = finding.case.to_string().lines().count();
        let mut result = CheckResult {
            cases: 1,
            lines_found,
            ..CheckResult::default()
        };

        let deadline = self.shrink_time.map(|limit| limit.start(self.cancel));
        if let Some(deadline) = deadline
            && finding.failure.kind != FailureKind::Flaky
        {
            finding = minimise::by_passes(&mut subjects[0], &finding, deadline, progress);
        }
        // The diagnosis has a limit of its own, so the time for shrinking stands still while it runs.
        let time_left = deadline.map(|deadline| deadline.remainder());

        // A result that changes from run to run can be neither shrunk nor explained.
        let is_steady = finding.failure.kind != FailureKind::Flaky;
        let evidence = subjects[0]
            .evidence()
            .filter(|_| is_steady && finding.failure.is_serious());
        if let Some(evidence) = evidence {
            progress.update(Stage::Diagnosing);
            let deadline = self.work_clock.limit(DIAGNOSIS_TIME).start(self.cancel);
            match diagnose(subjects, evidence, &finding, deadline) {
                Some(diagnosis) => result.diagnosis = diagnosis,
                None => result.notes.push(CheckNote::NoTimeToDiagnose),
            }
        }

        if let Some(left) = time_left
            && is_steady
        {
            let theory = result
                .diagnosis
                .theories
                .first()
                .filter(|_| evidence == Some(Evidence::Answers));
            let shrunk = minimise::further(
                &mut subjects[0],
                &finding,
                theory,
                left.start(self.cancel),
                progress,
            );
            if shrunk.refutes_theory {
                result.diagnosis = Diagnosis::default();
            }
            finding = shrunk.finding;
            result.is_smallest = shrunk.is_smallest;
            result
                .notes
                .extend(self.shrinking_note(left.time, shrunk.is_smallest));
        }

        if evidence.is_some() && result.diagnosis.theories.is_empty() && self.shrink_time.is_some()
        {
            progress.update(Stage::Measuring);
            let time = self.work_clock.limit(CONDITION_TIME);
            result.condition = measure_condition(subjects, &finding.case, time, self.cancel);
        }
        result.finding = Some(finding);
        result
    }

    /// The note that says why the shrunk case may not be the smallest. `time_left` is what the passes left over.
    fn shrinking_note(&self, time_left: Duration, is_smallest: bool) -> Option<CheckNote> {
        if self.cancel.is_cancelled() {
            Some(CheckNote::ShrinkingCancelled)
        } else if time_left.is_zero() {
            Some(CheckNote::NoTimeToShrink)
        } else {
            (!is_smallest).then_some(CheckNote::SmallerMayExist)
        }
    }
}
