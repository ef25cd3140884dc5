//! Which cases are tried, and how.

use snakediff::Case;
use snakediff::internal::{
    CaseBatch, CaseBatches, CheckPlan, GameBounds, SearchBudget, Strategy, TimeLimit,
    solution_cases,
};

use super::OwnTest;
use crate::interrupt;
use crate::process::WORK_CLOCK;
use crate::program::RunOptions;

pub struct Settings {
    pub cases: CaseSelection,
    /// The user's own tests, which a solution gets before those.
    pub own_tests: Vec<OwnTest>,
    pub budget: SearchBudget,
    pub jobs: usize,
    /// `None` leaves a failing case as it is.
    pub shrink_time: Option<TimeLimit>,
    pub options: RunOptions,
}

pub enum CaseSelection {
    Numbered {
        strategy: Strategy,
        seed: u64,
        count: u64,
    },
    /// Guided cases, with the covering set after the first `before` of them.
    Thorough {
        seed: u64,
        before: u64,
        count: u64,
    },
    /// Every game within each of these.
    Games(Vec<GameBounds>),
    /// Chosen for a subject that is dear to run, after those of `first`.
    Selected {
        first: Vec<Case>,
        seed: u64,
        count: u64,
    },
    Given(Vec<Case>),
}

impl CaseSelection {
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

    /// `numbers` are those in the subject's source.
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
    /// How many of the `cases` of a slow check are run. An edited copy gets fewer, since somebody is waiting for it.
    pub fn share_of(&self, cases: usize) -> usize {
        if self.options.is_edited_copy {
            cases / 3
        } else {
            cases
        }
    }

    pub fn plan(&self, batches: CaseBatches) -> CheckPlan {
        self.plan_within(self.budget, batches)
    }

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
