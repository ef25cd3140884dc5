//! From a finding to the smallest confirmed one, with what can be said of its cause.

use std::time::Duration;

use super::{Examination, Plan, minimise};
use crate::diagnose::{Diagnosis, diagnose, measure_condition};
use crate::subject::{Evidence, Finding, Progress, Status, Team, Verdict, interrupt};
use crate::words::SearchNote;

/// Both are measured by the clock of work, over all threads together.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(30);
const CONDITION_TIME: Duration = Duration::from_secs(4);

impl Plan {
    pub fn explain(
        &self,
        mut team: Team,
        mut finding: Finding,
        progress: &dyn Progress,
    ) -> Examination {
        let mut examination = Examination::new(finding.failure.verdict);
        examination.cases = 1;
        examination.lines_found = finding.case.to_string().lines().count();

        let deadline = self.shrink_time.map(|limit| limit.start());
        if let Some(deadline) = deadline
            && finding.failure.verdict != Verdict::Flaky
        {
            finding = minimise::by_passes(&mut *team[0], &finding, deadline, progress);
        }
        let time_left = deadline.map(|deadline| deadline.remainder());

        // A result that changes from run to run can be neither shrunk nor explained.
        let is_steady = finding.failure.verdict != Verdict::Flaky;
        let evidence = if is_steady && finding.failure.is_wrong() {
            team[0].evidence()
        } else {
            None
        };
        if let Some(evidence) = evidence {
            progress.tell(Status::Diagnosing);
            match diagnose(
                &mut team,
                evidence,
                &finding,
                self.work_clock.limit(DIAGNOSIS_TIME).start(),
            ) {
                Some(diagnosis) => examination.diagnosis = diagnosis,
                None => examination.notes.push(SearchNote::NoTimeToDiagnose.into()),
            }
        }

        if let Some(left) = time_left
            && is_steady
        {
            let theory = match evidence {
                Some(Evidence::Answers) => examination.diagnosis.theories.first(),
                _ => None,
            };
            let shrunk = minimise::further(&mut *team[0], &finding, theory, left.start(), progress);
            if shrunk.refutes_theory {
                examination.diagnosis = Diagnosis::default();
            }
            finding = shrunk.finding;
            examination.is_smallest = shrunk.is_smallest;
            examination
                .notes
                .extend(shrinking_note(left.time, shrunk.is_smallest).map(Into::into));
        }

        let has_no_name = examination.diagnosis.theories.is_empty();
        if evidence.is_some() && has_no_name && self.shrink_time.is_some() {
            progress.tell(Status::Measuring);
            examination.condition =
                measure_condition(&mut team, &finding, self.work_clock.limit(CONDITION_TIME));
        }
        examination.verdict = finding.failure.verdict;
        examination.finding = Some(finding);
        examination
    }
}

fn shrinking_note(time_left: Duration, is_smallest: bool) -> Option<SearchNote> {
    if interrupt::raised() {
        Some(SearchNote::ShrinkingInterrupted)
    } else if time_left.is_zero() {
        Some(SearchNote::NoTimeToShrink)
    } else {
        (!is_smallest).then_some(SearchNote::SmallerMayExist)
    }
}
