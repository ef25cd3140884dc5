//! Cases in portions, which threads take one at a time.

use std::ops::{ControlFlow, Range};

use super::{GameBounds, Generator, Odometer, Strategy};
use crate::case::Case;

/// Enough that a thread seldom waits for the next portion.
const CASES_IN_A_BATCH: u64 = 512;

#[derive(Clone, Debug)]
pub enum CaseBatch {
    One(Case),
    Numbered {
        strategy: Strategy,
        seed: u64,
        indices: Range<u64>,
    },
    Games {
        bounds: GameBounds,
        part: Odometer,
    },
}

impl CaseBatch {
    pub fn numbered(
        strategy: Strategy,
        seed: u64,
        indices: Range<u64>,
    ) -> impl Iterator<Item = Self> {
        let count = strategy.at_most(indices.end);
        (indices.start..count)
            .step_by(CASES_IN_A_BATCH as usize)
            .map(move |first| Self::Numbered {
                strategy,
                seed,
                indices: first..count.min(first.saturating_add(CASES_IN_A_BATCH)),
            })
    }

    /// Each of the first `count` cases by itself, for a subject that is dear to run.
    pub fn singly(cases: impl Iterator<Item = Case>, count: u64) -> impl Iterator<Item = Self> {
        (0..count).zip(cases).map(|(_, case)| Self::One(case))
    }

    pub fn games(bounds: GameBounds) -> impl Iterator<Item = Self> {
        bounds.parts().map(move |part| Self::Games { bounds, part })
    }

    pub fn each(
        self,
        generator: &mut Generator,
        mut visit: impl FnMut(&Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self {
            Self::One(case) => visit(&case),
            Self::Numbered {
                strategy,
                seed,
                mut indices,
            } => indices.try_for_each(|index| visit(generator.numbered(strategy, seed, index))),
            Self::Games { bounds, part } => generator.each_game(bounds, part, visit),
        }
    }
}
