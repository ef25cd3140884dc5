//! Makes cases. The checks, the fuzz targets and the `gen` command all get theirs from here.
//!
//! The main generator is the *pilot*, which plays the game while it writes the case. It takes every decision from a
//! source of `choices`: a seeded random generator, a fuzzer's bytes or a proptest value. A case from the pilot is
//! called *guided*.
//!
//! - `habits`, `pilot` and `decoys` are the three steps of a guided case, and `builder` is the game that they work on.
//! - `directed` and `path` make a case in which one given event happens at given values.
//! - `exhaustive` lists every small game, and `uniform` is the naive generator that the benchmarks compare with.
//! - `fixed_sets`, `in_a_row`, `selection` and `batch` put cases together into the sequences that a search tries.
//! - `fuzzer_input`, `mutator` and `strategy` connect the generators to libFuzzer, `rand`, `arbitrary` and proptest.
//!
//! Users store seeds and fuzzer inputs, so the case that the pilot makes of them must never change. That mapping is the
//! format `guided-v1`, and tests pin it.

mod batch;
mod builder;
mod choices;
#[cfg(test)]
mod covering_tests;
mod decoys;
mod directed;
mod exhaustive;
mod fixed_sets;
mod fuzzer_input;
mod habits;
mod in_a_row;
mod mutator;
mod path;
mod pilot;
mod selection;
mod strategy;
mod uniform;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub use batch::CaseBatch;
use builder::CaseBuilder;
use choices::{Choices, Random};
pub use directed::DirectedGenerator;
pub use exhaustive::{GameBounds, Odometer};
pub use fixed_sets::{covering_set, gauntlet};
pub use fuzzer_input::{from_fuzzer_input, is_case_text, to_fuzzer_input};
use habits::{Habits, THEMES};
pub use in_a_row::{games_in_a_row, games_opened_by, opens_games_in_a_row};
pub use mutator::GoalMutator;
pub use selection::{cases_on_board, solution_cases};
pub use strategy::suggest_to_proptest;

use crate::case::Case;

/// The ways to make a numbered sequence of cases. The command's `--strategy` flag chooses one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Cases from the pilot.
    Guided,
    /// Every number of the input is drawn uniformly, with no regard to the game.
    Uniform,
    /// The fixed cases of [`gauntlet`].
    Gauntlet,
    /// The fixed cases of the covering set.
    Covering,
}

impl Strategy {
    /// All the cases of this strategy, if they are the same for every seed.
    pub fn fixed_set(self) -> Option<&'static [Case]> {
        match self {
            Self::Gauntlet => Some(gauntlet()),
            Self::Covering => Some(covering_set()),
            Self::Guided | Self::Uniform => None,
        }
    }

    /// How many cases this strategy can give when `wanted` are asked for. A fixed set may have fewer.
    pub fn at_most(self, wanted: u64) -> u64 {
        self.fixed_set()
            .map_or(wanted, |cases| wanted.min(cases.len() as u64))
    }
}

/// Makes cases one after another. It reuses the memory of the last case for the next.
pub struct Generator {
    builder: CaseBuilder,
    case: Case,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            builder: CaseBuilder::default(),
            case: Case::smallest(),
        }
    }
}

impl Generator {
    /// Case number `index` of `strategy` and `seed`. It does not depend on the cases that were made before it.
    pub fn numbered(&mut self, strategy: Strategy, seed: u64, index: u64) -> &Case {
        let position = Xoshiro256PlusPlus::seed_from_u64(seed)
            .next_u64()
            .wrapping_add(index);
        let mut choices = Random(Xoshiro256PlusPlus::seed_from_u64(position));
        match strategy {
            // Multiplying by an odd number visits every theme once in any 1,024 cases in a row. So the rare themes are
            // certain to come, and not merely likely.
            Strategy::Guided => self.themed(
                (position.wrapping_mul(633) % u64::from(THEMES)) as u32,
                &mut choices,
            ),
            Strategy::Uniform => {
                uniform::fill(&mut self.builder, &mut choices);
                self.finished_case()
            }
            Strategy::Gauntlet => &gauntlet()[(index % gauntlet().len() as u64) as usize],
            Strategy::Covering => &covering_set()[(index % covering_set().len() as u64) as usize],
        }
    }

    /// A guided case whose theme is the first of `choices`.
    fn guided(&mut self, choices: &mut impl Choices) -> &Case {
        self.themed(choices.below(THEMES), choices)
    }

    /// A guided case with the given theme.
    fn themed(&mut self, theme: u32, choices: &mut impl Choices) -> &Case {
        pilot::play(&mut self.builder, &Habits::draw(theme, choices), choices);
        decoys::add(&mut self.builder, choices);
        self.finished_case()
    }

    /// The case that the builder holds.
    fn finished_case(&mut self) -> &Case {
        let CaseBuilder {
            size,
            apples,
            turns,
            ..
        } = &self.builder;
        self.case
            .assign(*size, apples, turns)
            .expect("every sequence of choices keeps to the limits");
        &self.case
    }
}

#[cfg(test)]
mod tests;
