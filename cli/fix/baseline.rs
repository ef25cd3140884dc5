//! Decides, in as few runs as can be, whether an edit fixes all, some or none of a program's failures.

use super::screen::{Batch, TestCase};

/// How many failing cases, and how many passing ones, stand for all of them.
const SAMPLE: usize = 24;
/// The counterexample and the gauntlet, which are enough where each needs a process.
pub const CASES_IN_FRESH_PROCESSES: usize = 61;
/// A partial fix may spoil a few cases that passed by luck.
const MOST_SPOILED: usize = 2;

/// How the program does before the edit, by places in the list of cases.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The shortest first.
    pub failing: Vec<usize>,
    /// Those that have dropped a candidate come first.
    passing: Vec<usize>,
}

pub enum Outcome {
    Dropped,
    /// Which of the failing sample it fixes, and what share of the failures that is.
    Helps {
        fixed: Vec<bool>,
        share: f64,
    },
    PassesAll,
}

impl Baseline {
    /// `batch` holds the program alone.
    pub fn of(batch: &mut Batch<'_, '_>, cases: &[&TestCase]) -> Self {
        let (mut failing, mut passing) = (Vec::new(), Vec::new());
        for (place, test) in cases.iter().enumerate() {
            if failing.len() == SAMPLE {
                break;
            }
            if batch.passes(0, test) {
                passing.push(place)
            } else {
                failing.push(place)
            }
        }
        failing.sort_by_key(|&place| cases[place].seconds);
        passing.retain(|&place| (6..200).contains(&cases[place].seconds));
        passing.truncate(SAMPLE);
        Self { failing, passing }
    }

    pub fn judge(
        &mut self,
        batch: &mut Batch<'_, '_>,
        number: usize,
        cases: &[&TestCase],
    ) -> Outcome {
        let mut passes = |place: usize| batch.passes(number, cases[place]);
        // With two faults the shortest case may need both fixed, so a longer one gets a chance too.
        let (shortest, longer) = (self.failing[0], self.failing[self.failing.len() / 3]);
        let has_second_chance = longer != shortest && cases[longer].seconds < 200;
        if !(passes(shortest) || has_second_chance && passes(longer)) {
            return Outcome::Dropped;
        }
        let mut spoiled = 0;
        for at in 0..self.passing.len() {
            if !passes(self.passing[at]) {
                self.passing[..=at].rotate_right(1);
                spoiled += 1;
                if spoiled > MOST_SPOILED {
                    return Outcome::Dropped;
                }
            }
        }
        let (mut fixed, mut is_flawless) = (Vec::new(), spoiled == 0);
        for &place in &self.failing {
            // A long game is dear, and tells little of a candidate that has failed short ones.
            let is_fixed = (is_flawless || cases[place].seconds < 500) && passes(place);
            is_flawless &= is_fixed;
            fixed.push(is_fixed);
        }
        let count = if batch.runs_alone(number) {
            CASES_IN_FRESH_PROCESSES
        } else {
            cases.len()
        };
        if is_flawless
            && cases
                .iter()
                .take(count)
                .all(|test| batch.passes(number, test))
        {
            return Outcome::PassesAll;
        }
        match fixed
            .iter()
            .filter(|&&is_fixed| is_fixed)
            .count()
            .saturating_sub(2 * spoiled)
        {
            0 => Outcome::Dropped,
            gain => Outcome::Helps {
                share: gain as f64 / (fixed.len() + 1) as f64,
                fixed,
            },
        }
    }
}
