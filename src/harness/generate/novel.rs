//! Guided cases for subjects that are costly to run: the unusual ones, and a sample of the rest.

use super::{Generator, Strategy};
use crate::harness::case::Case;
use crate::harness::oracle::Referee;
use crate::harness::trace::{Situation, Situations, Survey};

/// Odd, so that the sample still meets every theme.
const SAMPLE_ONE_IN: u64 = 31;

/// How often each situation is taken with each ending before it stops being unusual.
const REPEATS: u8 = 12;

/// The pairs of situations seen together so far, for each ending. A fault that changes the
/// snake's length shows only in some endings, so a pair seen with one is still new with another.
pub struct Combinations(Vec<[Situations; Situation::ALL.len()]>);

impl Default for Combinations {
    fn default() -> Self {
        Self(vec![[Situations::default(); _]; Situation::ALL.len()])
    }
}

impl Combinations {
    #[cfg(test)]
    pub fn count_new(&self, shown: Situations) -> usize {
        shown.iter().map(|one| (shown & !self.0[ending(shown)][one.index()]).len()).sum()
    }

    /// Whether any was new.
    pub fn insert(&mut self, shown: Situations) -> bool {
        let (seen, mut any_new) = (&mut self.0[ending(shown)], false);
        for one in shown.iter() {
            let with_it = &mut seen[one.index()];
            any_new |= !with_it.contains(shown);
            with_it.insert(shown);
        }
        any_new
    }
}

/// The endings are listed first.
fn ending(shown: Situations) -> usize {
    shown.iter().next().map_or(0, Situation::index)
}

/// Never ends.
pub fn novel(seed: u64) -> impl Iterator<Item = Case> {
    let (mut generator, mut referee, mut survey) =
        (Generator::default(), Referee::default(), Survey::default());
    let (mut combinations, mut taken) =
        (Combinations::default(), [[0_u8; Situation::ALL.len()]; Situation::ALL.len()]);
    (0..).filter_map(move |index| {
        let case = generator.numbered(Strategy::Guided, seed, index);
        let shown = survey.situations(case, referee.play(case));
        let taken = &mut taken[ending(shown)];
        let is_unusual = combinations.insert(shown) || shown.iter().any(|one| taken[one.index()] < REPEATS);
        (is_unusual || index % SAMPLE_ONE_IN == 0).then(|| {
            shown.iter().for_each(|one| taken[one.index()] = taken[one.index()].saturating_add(1));
            case.clone()
        })
    })
}
