//! What a check has found, as plain data. `report` and the command put it into words.

use std::fmt;
use std::time::Duration;

use crate::diagnose::{Condition, Diagnosis};
use crate::subject::Finding;
use crate::trace::Situation;

/// The result of a check. `D` is the subject's own [`Details`](crate::subject::Subject::Details) of a failure.
#[derive(Debug, Default)]
pub struct CheckResult<D = ()> {
    /// How many cases were tried, up to and including the one that failed.
    pub cases: u64,
    pub tally: Tally,
    pub search_time: Duration,
    /// Whether the search ran out of time, or was cancelled, before its last case.
    pub cut_short: bool,
    /// The failing case, after shrinking. `None` if every case passed.
    pub finding: Option<Finding<D>>,
    /// Whether the search went past a minor failure before it came to `finding`.
    pub has_minor_failure_too: bool,
    /// How many lines the failing case had before it was shrunk.
    pub lines_found: usize,
    /// Whether every smaller game on the smallest boards was tried, and passed.
    pub is_smallest: bool,
    pub diagnosis: Diagnosis,
    /// When the failure happens. It is measured only if the diagnosis names no mistake.
    pub condition: Option<Condition>,
    pub notes: Vec<CheckNote>,
}

impl<D> CheckResult<D> {
    /// Whether the subject failed only after other games, so that the failing case alone reproduces nothing.
    pub fn needs_other_games(&self) -> bool {
        self.finding
            .as_ref()
            .is_some_and(|finding| finding.failure.flakiness.is_some())
    }
}

/// A limit of the result that the reader of a report should know about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckNote {
    NoTimeToDiagnose,
    ShrinkingCancelled,
    NoTimeToShrink,
    SmallerMayExist,
    RepeatTheCheck,
}

impl fmt::Display for CheckNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoTimeToDiagnose => "There was no time to compare it with the known mistakes.",
            Self::ShrinkingCancelled => "Interrupted: this is the smallest case so far.",
            Self::NoTimeToShrink => "Shrinking ran out of time, so a smaller case may exist.",
            Self::SmallerMayExist => "Shrinking found no smaller case, but one may exist.",
            Self::RepeatTheCheck => "To repeat the run, make the same calls with the same seed in a new process, with no other test beside them.",
        })
    }
}

/// Counts of what the cases of a search contained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub cases: u64,
    /// How many runs were cut off before their answer. These cases are in none of the other counts.
    pub unchecked: u64,
    /// The total length of the games.
    pub seconds: u64,
    /// For each situation, by [`Situation::index`], how many cases showed it.
    pub showing: [u64; Situation::ALL.len()],
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            cases: 0,
            unchecked: 0,
            seconds: 0,
            showing: [0; _],
        }
    }
}

impl Tally {
    /// Adds the counts of `other` to these.
    pub(super) fn add(&mut self, other: &Self) {
        self.cases += other.cases;
        self.unchecked += other.unchecked;
        self.seconds += other.seconds;
        for (sum, count) in self.showing.iter_mut().zip(other.showing) {
            *sum += count;
        }
    }
}
