//! Decides, in as few runs as can be, whether an edit mends all, some or none of a program's failures.

use super::bench::{Bench, Exercise};
use crate::harness::subject::interrupt::Deadline;

/// How many failing cases, and how many passing ones, stand for all of them.
const SAMPLE: usize = 24;
/// A partial fix may spoil a few cases that passed by luck.
const MOST_SPOILED: usize = 2;

/// How the unedited program does, by places in the list of exercises.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The shortest first.
    pub failing: Vec<usize>,
    /// Those that have dropped a candidate come first.
    passing: Vec<usize>,
}

pub enum Outcome {
    Dropped,
    /// Which of the failing sample it mends, and what share of the failures that is.
    Helps {
        mended: Vec<bool>,
        share: f64,
    },
    PassesAll,
}

impl Baseline {
    pub fn of(bench: &mut Bench<'_>, number: usize, exercises: &[Exercise], deadline: Deadline) -> Self {
        let mut baseline = Self::default();
        for (place, exercise) in exercises.iter().enumerate() {
            if baseline.failing.len() == SAMPLE || deadline.has_passed() {
                break;
            }
            match bench.passes(number, exercise) {
                true => baseline.passing.push(place),
                false => baseline.failing.push(place),
            }
        }
        baseline.failing.sort_by_key(|&place| exercises[place].seconds);
        baseline.passing.retain(|&place| (6..200).contains(&exercises[place].seconds));
        baseline.passing.truncate(SAMPLE);
        baseline
    }

    pub fn judge(
        &mut self,
        bench: &mut Bench<'_>,
        number: usize,
        exercises: &[Exercise],
        deadline: Deadline,
    ) -> Outcome {
        let mut passes = |place: usize| !deadline.has_passed() && bench.passes(number, &exercises[place]);
        // With two faults the shortest case may need both mended, so a longer one gets a chance too.
        let middle =
            Some(self.failing.len() / 3).filter(|&at| at > 0 && exercises[self.failing[at]].seconds < 200);
        if !self
            .failing
            .first()
            .into_iter()
            .chain(middle.map(|at| &self.failing[at]))
            .any(|&place| passes(place))
        {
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
        let mut misses = 0;
        // A long game is dear, and tells little of a candidate that has failed short ones.
        let mut mends = |&place: &usize| {
            let is_mended = (misses + spoiled == 0 || exercises[place].seconds < 500) && passes(place);
            misses += usize::from(!is_mended);
            is_mended
        };
        let mended: Vec<bool> = self.failing.iter().map(&mut mends).collect();
        let gain = (mended.len() - misses).saturating_sub(2 * spoiled);
        match misses + spoiled {
            0 if (0..exercises.len()).all(passes) => Outcome::PassesAll,
            _ if gain == 0 => Outcome::Dropped,
            _ => Outcome::Helps { share: gain as f64 / (mended.len() + 1) as f64, mended },
        }
    }
}
