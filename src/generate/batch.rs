//! Divides the cases of a search into batches, which its threads take one at a time.
//!
//! Most batches only describe their cases, so that the thread that takes one also does the work of generating it.

use std::ops::{ControlFlow, Range};

use super::{GameBounds, Generator, Odometer, Strategy};
use crate::case::Case;

/// A batch is this large so that a thread seldom has to wait for the next one.
const CASES_IN_A_BATCH: u64 = 512;

/// Some cases that one thread tries in a row.
#[derive(Clone, Debug)]
pub enum CaseBatch {
    One(Case),
    /// The cases with these `indices` of a strategy and a seed.
    Numbered {
        strategy: Strategy,
        seed: u64,
        indices: Range<u64>,
    },
    /// One part of all the games within `bounds`.
    Games {
        bounds: GameBounds,
        part: Odometer,
    },
}

impl CaseBatch {
    /// The cases with these `indices` of a strategy and a seed, in batches.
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

    /// A batch for each of the first `count` cases. This suits a subject that is expensive to run.
    pub fn singly(cases: impl Iterator<Item = Case>, count: u64) -> impl Iterator<Item = Self> {
        (0..count).zip(cases).map(|(_, case)| Self::One(case))
    }

    /// Every game within `bounds`, in batches.
    pub fn games(bounds: GameBounds) -> impl Iterator<Item = Self> {
        bounds.parts().map(move |part| Self::Games { bounds, part })
    }

    /// Calls `visit` with each case of this batch, until it breaks.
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
