//! [`Examination`] is the library's result of a check, plus what only the command knows: a verdict, the details of a
//! program's run, and more notes. It is the main part of a `Report`.

use std::time::Duration;

use snakediff::internal::{CheckResult, Condition, Diagnosis, Finding, Tally};

use crate::interrupt;
use crate::program::{Obstacle, RunDetails};
use crate::verdict::Verdict;
use crate::words::{Count, Message, SearchNote};

/// The result of testing one subject. The fields that have no comment are copied from [`CheckResult`].
#[derive(Debug)]
pub struct Examination {
    /// The result in one word.
    pub verdict: Verdict,
    pub cases: u64,
    pub tally: Tally,
    pub search_time: Duration,
    pub cut_short: bool,
    pub finding: Option<Finding>,
    /// The details of the failing run, if the subject is an outside program.
    pub details: RunDetails,
    pub lines_found: usize,
    pub diagnosis: Diagnosis,
    pub condition: Option<Condition>,
    /// Why the subject could not be tested.
    pub obstacle: Option<Obstacle>,
    /// The library's notes and the command's, in the order in which they are printed.
    pub notes: Vec<Message>,
}

impl Examination {
    /// An examination that has tried no case.
    pub fn new(verdict: Verdict) -> Self {
        Self::with_verdict(verdict, CheckResult::<()>::default())
    }

    /// The examination of a subject that could not be built or run.
    pub fn untested(verdict: Verdict, obstacle: Obstacle) -> Self {
        Self {
            obstacle: Some(obstacle),
            ..Self::new(verdict)
        }
    }

    /// Describes what went wrong in the failing run. `None` if nothing is known beyond a wrong answer.
    pub fn what_happened(&self) -> Option<Message> {
        let cause = || self.finding.as_ref()?.failure.cause.clone();
        self.details
            .symptom
            .clone()
            .or_else(|| cause().map(Into::into))
    }

    fn with_verdict(verdict: Verdict, result: CheckResult<impl Into<RunDetails>>) -> Self {
        let split = result.finding.map(|Finding { case, failure }| {
            let (failure, details) = failure.split();
            (Finding { case, failure }, details.into())
        });
        let (finding, details) = split.unzip();
        Self {
            verdict,
            cases: result.cases,
            tally: result.tally,
            search_time: result.search_time,
            cut_short: result.cut_short,
            finding,
            details: details.unwrap_or_default(),
            lines_found: result.lines_found,
            diagnosis: result.diagnosis,
            condition: result.condition,
            obstacle: None,
            notes: result.notes.into_iter().map(Into::into).collect(),
        }
    }
}

impl<D: Into<RunDetails>> From<CheckResult<D>> for Examination {
    fn from(result: CheckResult<D>) -> Self {
        let verdict = match &result.finding {
            Some(finding) => finding.failure.kind.into(),
            None if interrupt::raised() => Verdict::Interrupted,
            None if result.cases == 0 => Verdict::NotRun,
            None => Verdict::Ok,
        };
        let mut notes = Vec::from_iter(
            result
                .has_minor_failure_too
                .then_some(SearchNote::AlsoExtraOutput),
        );
        if verdict == Verdict::ExtraOutput {
            let Tally {
                cases, unchecked, ..
            } = result.tally;
            notes.extend((cases > 0).then_some(SearchNote::OnlyExtraOutput(cases)));
            notes.extend((unchecked > 0).then_some(SearchNote::Unchecked(Count(unchecked))));
        }

        let mut examination = Self::with_verdict(verdict, result);
        examination
            .notes
            .splice(..0, notes.into_iter().map(Into::into));
        if examination.details.is_undefined_behaviour {
            examination.verdict = Verdict::UndefinedBehaviour;
        }
        if verdict == Verdict::NotRun {
            examination.obstacle = Some(Obstacle::new(SearchNote::NoCase));
        }
        examination
    }
}
