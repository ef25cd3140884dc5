//! Choices in, a case out.
//!
//! Users store seeds and fuzzer bytes, so what the pilot makes of them is frozen as pilot
//! version 1 and pinned by tests.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Guided,
    Uniform,
    Gauntlet,
    Covering,
}

impl Strategy {
    /// Its cases, if they are the same for every seed.
    pub fn fixed_set(self) -> Option<&'static [Case]> {
        match self {
            Self::Gauntlet => Some(gauntlet()),
            Self::Covering => Some(covering_set()),
            Self::Guided | Self::Uniform => None,
        }
    }

    /// How many of the `wanted` cases there are.
    pub fn at_most(self, wanted: u64) -> u64 {
        self.fixed_set()
            .map_or(wanted, |cases| wanted.min(cases.len() as u64))
    }
}

/// Makes cases in memory that it reuses.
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
    /// Case number `index` of a seed, whatever was made before it.
    pub fn numbered(&mut self, strategy: Strategy, seed: u64, index: u64) -> &Case {
        let position = Xoshiro256PlusPlus::seed_from_u64(seed)
            .next_u64()
            .wrapping_add(index);
        let mut choices = Random(Xoshiro256PlusPlus::seed_from_u64(position));
        match strategy {
            // An odd stride deals every theme once in any 1,024 cases in a row, so the rare
            // ones are certain and not merely likely.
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

    fn guided(&mut self, choices: &mut impl Choices) -> &Case {
        self.themed(choices.below(THEMES), choices)
    }

    fn themed(&mut self, theme: u32, choices: &mut impl Choices) -> &Case {
        pilot::play(&mut self.builder, &Habits::draw(theme, choices), choices);
        decoys::add(&mut self.builder, choices);
        self.finished_case()
    }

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
