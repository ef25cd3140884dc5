//! The settings of an examination: which cases are tried, for how long, and on how many threads. Each command builds
//! them from its flags.

use snakediff::Case;
use snakediff::internal::{
    CaseBatch, CaseBatches, CheckPlan, GameBounds, SearchBudget, Strategy, TimeLimit,
    solution_cases,
};

use super::OwnTest;
use crate::interrupt;
use crate::process::WORK_CLOCK;
use crate::program::RunOptions;

/// Everything that an examination needs to know apart from its subject.
pub struct Settings {
    pub cases: CaseSelection,
    /// The user's own tests, which a solution runs before `cases`.
    pub own_tests: Vec<OwnTest>,
    pub budget: SearchBudget,
    /// How many cases may run at a time.
    pub jobs: usize,
    /// The time allowed for shrinking. With `None`, a failing case is not shrunk.
    pub shrink_time: Option<TimeLimit>,
    pub options: RunOptions,
}

/// The cases that a search tries.
pub enum CaseSelection {
    /// The first `count` cases of one strategy.
    Numbered {
        strategy: Strategy,
        seed: u64,
        count: u64,
    },
    /// `count` guided cases, with the covering set inserted after the first `before` of them.
    Thorough { seed: u64, before: u64, count: u64 },
    /// Every game within each of these bounds.
    Games(Vec<GameBounds>),
    /// The cases in `first`, and then cases chosen for a subject that is expensive to run, up to `count` in all.
    Selected {
        first: Vec<Case>,
        seed: u64,
        count: u64,
    },
    /// Exactly these cases, in order.
    Given(Vec<Case>),
}

impl CaseSelection {
    /// The seed to show in the report. `None` if the cases do not depend on one.
    pub fn seed(&self) -> Option<u64> {
        match *self {
            Self::Numbered {
                strategy: Strategy::Gauntlet | Strategy::Covering,
                ..
            }
            | Self::Games(_)
            | Self::Given(_) => None,
            Self::Numbered { seed, .. }
            | Self::Thorough { seed, .. }
            | Self::Selected { seed, .. } => Some(seed),
        }
    }

    /// How many given cases come before the selected ones.
    pub fn given_first(&self) -> usize {
        match self {
            Self::Selected { first, .. } => first.len(),
            _ => 0,
        }
    }

    /// Returns the cases in batches. `numbers` holds the numbers in the subject's source, from which `Selected` builds
    /// some of its cases.
    pub fn batches(&self, numbers: &[u32]) -> CaseBatches {
        match *self {
            Self::Numbered {
                strategy,
                seed,
                count,
            } => Box::new(CaseBatch::numbered(strategy, seed, 0..count)),
            Self::Thorough {
                seed,
                before,
                count,
            } => {
                let [first, rest] =
                    [0..before, before..count].map(|indices| (Strategy::Guided, indices));
                let parts = [first, (Strategy::Covering, 0..u64::MAX), rest].into_iter();
                Box::new(parts.flat_map(move |(strategy, indices)| {
                    CaseBatch::numbered(strategy, seed, indices)
                }))
            }
            Self::Games(ref bounds) => {
                Box::new(Vec::clone(bounds).into_iter().flat_map(CaseBatch::games))
            }
            Self::Selected {
                ref first,
                seed,
                count,
            } => Box::new(CaseBatch::singly(
                Vec::clone(first)
                    .into_iter()
                    .chain(solution_cases(seed, numbers)),
                count,
            )),
            Self::Given(ref cases) => Box::new(Vec::clone(cases).into_iter().map(CaseBatch::One)),
        }
    }
}

impl Settings {
    /// How many cases a slow check runs, if its full count is `cases`. An edited copy gets a third, since the user is
    /// waiting for the fix.
    pub fn share_of(&self, cases: usize) -> usize {
        if self.options.is_edited_copy {
            cases / 3
        } else {
            cases
        }
    }

    /// The library's plan for checking `batches` with these settings.
    pub fn plan(&self, batches: CaseBatches) -> CheckPlan {
        self.plan_within(self.budget, batches)
    }

    /// Like [`Self::plan`], but with `budget` in place of the settings' own.
    pub fn plan_within(&self, budget: SearchBudget, batches: CaseBatches) -> CheckPlan {
        CheckPlan {
            batches,
            budget,
            shrink_time: self.shrink_time,
            work_clock: WORK_CLOCK,
            cancel: interrupt::TOKEN,
        }
    }
}
