//! From a finding to the smallest confirmed one, with its diagnosis.

use std::time::{Duration, Instant};

use crate::diagnose::{Diagnosis, diagnose};
use crate::mistakes::Planted;
use crate::shrink::{RuledOut, exhaust, shrink};
use crate::subject::interrupt::{self, Deadline};
use crate::subject::{Failure, Finding, Progress, Subject, Team, Verdict};

const DIAGNOSIS_TIME: Duration = Duration::from_secs(15);

pub struct Minimised {
    pub finding: Finding,
    pub diagnosis: Option<Diagnosis>,
    pub notes: Vec<String>,
}

/// Without a `time` the case stays as it is. A diagnosis is sought only if `is_unknown`.
pub fn minimise(
    team: &mut Team,
    found: Finding,
    time: Option<Duration>,
    is_unknown: bool,
    progress: &dyn Progress,
) -> Minimised {
    let mut result = Minimised { finding: found, diagnosis: None, notes: Vec::new() };
    let is_steady = |finding: &Finding| !matches!(finding.failure.verdict, Verdict::Flaky | Verdict::NotRun);
    let started = Instant::now();
    if let Some(time) = time.filter(|_| is_steady(&result.finding)) {
        result.finding = by_passes(&mut *team[0], &result.finding, Deadline::after(time), progress);
    }
    let time_left = time.map(|time| time.saturating_sub(started.elapsed()));
    if !is_steady(&result.finding) {
        return result;
    }

    if is_unknown && result.finding.failure.verdict != Verdict::ExtraOutput {
        let deadline = Deadline::after(DIAGNOSIS_TIME);
        result.diagnosis = diagnose(team, &result.finding, deadline, progress);
        if result.diagnosis.is_none() && deadline.has_passed() {
            result.notes.push("The comparison with the catalogue of mistakes was not finished.".into());
        }
    }
    match time_left {
        None => {}
        Some(_) if interrupt::raised() => {
            result.notes.push("Interrupted: this is the smallest case so far.".into())
        }
        Some(Duration::ZERO) => result
            .notes
            .push("Shrinking ran out of time; a longer --shrink-time may find a smaller case.".into()),
        Some(time) => result.exhaust(&mut *team[0], Deadline::after(time), progress),
    }
    result
}

fn by_passes(
    subject: &mut dyn Subject,
    found: &Finding,
    deadline: Deadline,
    progress: &dyn Progress,
) -> Finding {
    let hasty = shrink(found, deadline, progress, |case| subject.judge_hastily(case));
    confirmed(subject, found, hasty, progress).unwrap_or_else(|| {
        // The quick runs misled, so go again with full ones.
        let careful = shrink(found, deadline, progress, |case| subject.judge(case));
        confirmed(subject, found, careful, progress).unwrap_or_else(|| found.clone())
    })
}

/// `smaller`, if it truly fails as `known` does or proves the subject flaky.
fn confirmed(
    subject: &mut dyn Subject,
    known: &Finding,
    smaller: Finding,
    progress: &dyn Progress,
) -> Option<Finding> {
    if smaller.case == known.case {
        return Some(known.clone());
    }
    progress.tell(format_args!("confirming the smallest case"));
    let holds = |failure: &Failure| [known.failure.verdict, Verdict::Flaky].contains(&failure.verdict);
    Some(Finding {
        failure: subject.confirm(&smaller.case, smaller.failure).filter(holds)?,
        case: smaller.case,
    })
}

impl Minimised {
    fn exhaust(&mut self, subject: &mut dyn Subject, deadline: Deadline, progress: &dyn Progress) {
        let Some(diagnosis) = self.diagnosis else {
            let (smallest, ruled_out) =
                exhaust(&self.finding, deadline, progress, |case| subject.judge_hastily(case));
            if let Some(smallest) = confirmed(subject, &self.finding, smallest, progress) {
                self.finding = smallest;
                self.note(ruled_out, "fails in this way");
            }
            return;
        };
        // The mistake's engine stands in for the program, which is a thousand times dearer.
        let mut stand_in = Planted::new(diagnosis.fault);
        let Some(start) = Finding::on(&mut stand_in, &self.finding.case) else { return };
        let (smallest, ruled_out) = exhaust(&start, deadline, progress, |case| stand_in.judge(case));
        if smallest.case != self.finding.case {
            let Some(failure) = subject
                .judge_hastily(&smallest.case)
                .filter(|failure| failure.verdict != Verdict::ExtraOutput)
            else {
                self.diagnosis = None;
                return;
            };
            let Some(smallest) = confirmed(subject, &self.finding, Finding { failure, ..smallest }, progress)
            else {
                return;
            };
            self.finding = smallest;
        }
        self.note(
            ruled_out,
            &format!(
                "trips {} in this way (tried on its engine, not on the program)",
                diagnosis.mistake.name
            ),
        );
    }

    fn note(&mut self, ruled_out: RuledOut, claim: &str) {
        if ruled_out.games > 0 {
            self.notes.push(format!("None of {ruled_out} {claim}."));
        }
    }
}
