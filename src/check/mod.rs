//! Search, shrink and diagnose: the one path that every subject takes.

mod explain;
mod minimise;
mod search;
mod watched;

use std::time::{Duration, Instant};

pub use search::{Batches, Budget, Tally};

use crate::diagnose::{Condition, Diagnosis};
use crate::subject::{Clock, Finding, Origin, Progress, Team, TimeLimit, Verdict, interrupt};
use crate::words::{Count, Message, SearchNote};

pub struct Plan {
    pub batches: Batches,
    pub budget: Budget,
    /// `None` leaves a failing case as it is.
    pub shrink_time: Option<TimeLimit>,
    /// Bounds the diagnosis, for which the user sets no limit.
    pub work_clock: Clock,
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
    /// Every smaller game on the smallest boards was tried, and none failed.
    pub is_smallest: bool,
    pub diagnosis: Diagnosis,
    pub condition: Option<Condition>,
    pub obstacle: Option<Obstacle>,
    pub notes: Vec<Message>,
}

/// Why a subject could not be tested.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// One line, for a table or a note.
    pub summary: Message,
    pub whole: Message,
}

impl Obstacle {
    pub fn new(summary: impl Into<Message>) -> Self {
        let summary = summary.into();
        Self {
            whole: summary.clone(),
            summary,
        }
    }

    /// With more lines under it.
    pub fn above(self, more: impl Into<Message>) -> Self {
        Self {
            whole: Message::joined("\n", [self.whole, more.into()]),
            ..self
        }
    }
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
            is_smallest: false,
            diagnosis: Diagnosis::default(),
            condition: None,
            obstacle: None,
            notes: Vec::new(),
        }
    }

    pub fn untested(verdict: Verdict, obstacle: Obstacle) -> Self {
        Self {
            obstacle: Some(obstacle),
            ..Self::new(verdict)
        }
    }

    /// Whether it failed only after other games, so that its case reproduces nothing.
    pub fn needs_other_games(&self) -> bool {
        self.finding
            .as_ref()
            .is_some_and(|finding| finding.failure.origin == Origin::AfterOtherGames)
    }

    /// The mistakes that it behaves like. There are none where several theories fit equally.
    pub fn mistakes(&self) -> Vec<&'static str> {
        self.diagnosis
            .sole_theory()
            .map(|theory| theory.names())
            .unwrap_or_default()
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
            Some(_) if found.is_some() => notes.push(SearchNote::AlsoExtraOutput.into()),
            Some((number, Finding { case, failure })) => {
                found = team[0]
                    .confirm(&case, failure)
                    .map(|failure| Finding { case, failure });
                if found.is_some() {
                    notes.extend((cases > 0).then(|| SearchNote::OnlyExtraOutput(cases).into()));
                    cases = number;
                    let unchecked = Count(searched.tally.unchecked);
                    notes
                        .extend((unchecked.0 > 0).then(|| SearchNote::Unchecked(unchecked).into()));
                }
            }
            None => {}
        }
        let mut examination = match found {
            Some(found) => self.explain(team, found, progress),
            None if interrupt::raised() => Examination::new(Verdict::Interrupted),
            None if cases == 0 => {
                Examination::untested(Verdict::NotRun, Obstacle::new(SearchNote::NoCase))
            }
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
