//! Search, shrink and diagnose: the one path that every subject takes.

mod explain;
mod minimise;
mod search;

use std::time::{Duration, Instant};

pub use search::{Batches, Budget, Tally};

use crate::harness::diagnose::{Condition, Diagnosis};
use crate::harness::subject::{Finding, Progress, Team, Verdict, interrupt};

pub const ALSO_EXTRA_OUTPUT: &str = "It also prints more than the answer, which the judge does not accept.";

pub struct Plan {
    pub batches: Batches,
    pub budget: Budget,
    /// `None` leaves a failing case as it is.
    pub shrink_time: Option<Duration>,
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
    pub diagnosis: Diagnosis,
    pub condition: Option<Condition>,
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
            diagnosis: Diagnosis::default(),
            condition: None,
            trouble: None,
            notes: Vec::new(),
        }
    }

    pub fn untested(verdict: Verdict, trouble: String) -> Self {
        Self { trouble: Some(trouble), ..Self::new(verdict) }
    }

    /// The mistakes of the first theory that fits.
    pub fn mistakes(&self) -> Vec<&'static str> {
        self.diagnosis.theories.first().map(|theory| theory.names()).unwrap_or_default()
    }
}

impl Plan {
    /// Searches for a failure, and explains the first.
    pub fn run(mut self, mut team: Team, progress: &dyn Progress) -> Examination {
        let started = Instant::now();
        let searched = search::search(&mut team, &mut self.batches, self.budget, progress);
        let (search_time, mut cases) = (started.elapsed(), searched.tally.cases);

        let (mut found, mut notes) = (searched.finding, Vec::new());
        match searched.extra_output {
            Some(_) if found.is_some() => notes.push(ALSO_EXTRA_OUTPUT.into()),
            Some((number, Finding { case, failure })) => {
                found = team[0].confirm(&case, failure).map(|failure| Finding { case, failure });
                if found.is_some() {
                    notes.push(format!(
                        "Apart from the extra output, no wrong answer was seen in {cases} cases."
                    ));
                    cases = number;
                }
            }
            None => {}
        }
        let mut examination = match found {
            Some(found) => self.explain(team, found, progress),
            None if interrupt::raised() => Examination::new(Verdict::Interrupted),
            None if cases == 0 => Examination::untested(Verdict::NotRun, "no case was tried".into()),
            None => Examination::new(Verdict::Ok),
        };
        examination.notes.splice(..0, notes);
        Examination {
            cases,
            tally: searched.tally,
            search_time,
            cut_short: searched.cut_short,
            ..examination
        }
    }
}
