//! Search, shrink and diagnose: the one path that every command takes with every subject.

mod minimise;
mod search;
mod solution;

use std::time::{Duration, Instant};

pub use search::{Batches, Tally, search};

use crate::diagnose::Diagnosis;
use crate::mistakes::{Mistake, Planted};
use crate::program::{Options, Solution};
use crate::subject::interrupt::Deadline;
use crate::subject::{Finding, Progress, Subject, Team, Verdict};

const ALSO_EXTRA_OUTPUT: &str = "It also prints more than the answer, which the judge does not accept.";

#[derive(Clone)]
pub enum Candidate {
    /// Part of the harness itself, such as the engines.
    Own(fn() -> Box<dyn Subject + Send>),
    Mistake(&'static Mistake),
    Solution(Solution),
}

pub struct Plan<'a> {
    pub batches: &'a dyn Fn() -> Batches,
    /// Of generated cases, some of which may be left out. The user's own have none.
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
    /// `None` leaves a failing case as it is.
    pub shrink_time: Option<Duration>,
    pub options: Options,
}

#[derive(Debug)]
pub struct Examination {
    pub verdict: Verdict,
    /// Cases tried, up to and including the first that failed.
    pub cases: u64,
    pub tally: Tally,
    pub search_time: Duration,
    /// Time ran out, or Ctrl-C came, before the last case.
    pub cut_short: bool,
    pub finding: Option<Finding>,
    /// How long the input was when it was found.
    pub lines_found: usize,
    pub diagnosis: Option<Diagnosis>,
    /// Why the subject could not be tested.
    pub trouble: Option<String>,
    pub notes: Vec<String>,
}

impl Examination {
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            cases: 0,
            tally: Tally::default(),
            search_time: Duration::ZERO,
            cut_short: false,
            finding: None,
            lines_found: 0,
            diagnosis: None,
            trouble: None,
            notes: Vec::new(),
        }
    }

    pub fn untested(verdict: Verdict, trouble: String) -> Self {
        Self { trouble: Some(trouble), ..Self::new(verdict) }
    }
}

impl Plan<'_> {
    pub fn examine(&self, candidate: &Candidate, progress: &dyn Progress) -> Examination {
        let in_process = |member: &dyn Fn() -> Box<dyn Subject + Send>| {
            self.run((0..self.jobs).map(|_| member()).collect(), (self.batches)(), self.time, false, progress)
        };
        match *candidate {
            Candidate::Own(member) => in_process(&member),
            Candidate::Mistake(mistake) => {
                let examination = in_process(&|| Box::new(Planted::new(mistake.fault)));
                Examination {
                    diagnosis: examination.finding.is_some().then(|| mistake.into()),
                    ..examination
                }
            }
            Candidate::Solution(ref solution) => solution::examine(solution, self, progress),
        }
    }

    /// A diagnosis is sought only if the subject `is_unknown`.
    pub fn run(
        &self,
        mut team: Team,
        batches: Batches,
        time: Option<Duration>,
        is_unknown: bool,
        progress: &dyn Progress,
    ) -> Examination {
        let started = Instant::now();
        let searched = search(&mut team, batches, time.map_or(Deadline::NEVER, Deadline::after), progress);
        let mut examination = Examination {
            cases: searched.tally.cases,
            tally: searched.tally,
            search_time: started.elapsed(),
            cut_short: searched.cut_short,
            ..Examination::new(Verdict::Ok)
        };
        let mut found = searched.finding;
        match searched.extra_output {
            Some(_) if found.is_some() => examination.notes.push(ALSO_EXTRA_OUTPUT.into()),
            Some((number, Finding { case, failure })) => {
                found = team[0].confirm(&case, failure).map(|failure| Finding { case, failure });
                if found.is_some() {
                    examination.notes.push(format!(
                        "Apart from the extra output, no wrong answer was seen in {} cases.",
                        examination.cases
                    ));
                    examination.cases = number;
                }
            }
            None => {}
        }
        let Some(found) = found else { return examination };
        if found.failure.verdict == Verdict::NotRun {
            return Examination::untested(
                Verdict::NotRun,
                format!("cannot run it: {}", found.failure.detail.unwrap_or_default()),
            );
        }
        examination.lines_found = found.case.to_string().lines().count();
        let minimised = minimise::minimise(&mut team, found, self.shrink_time, is_unknown, progress);
        examination.notes.extend(minimised.notes);
        Examination {
            verdict: minimised.finding.failure.verdict,
            finding: Some(minimised.finding),
            diagnosis: minimised.diagnosis,
            ..examination
        }
    }
}
