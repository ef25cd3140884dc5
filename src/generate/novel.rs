//! Guided cases for subjects that are costly to run: the unusual ones, and a sample of the rest.

use super::{Generator, Strategy};
use crate::case::Case;
use crate::oracle::Referee;
use crate::trace::{Situation, Situations, Survey};

/// Odd, so that the sample still meets every theme.
const SAMPLE_ONE_IN: u64 = 7;

/// The pairs of situations seen together so far.
pub struct Pairs([Situations; Situation::ALL.len()]);

impl Default for Pairs {
    fn default() -> Self {
        Self([Situations::default(); _])
    }
}

impl Pairs {
    pub fn count_new(&self, shown: Situations) -> usize {
        shown.iter().map(|one| shown.without(self.0[one as usize]).iter().count()).sum()
    }

    pub fn insert(&mut self, shown: Situations) {
        shown.iter().for_each(|one| self.0[one as usize] = self.0[one as usize].union(shown));
    }
}

/// Never ends.
pub fn novel(seed: u64) -> impl Iterator<Item = Case> {
    let (mut generator, mut referee, mut survey) =
        (Generator::default(), Referee::default(), Survey::default());
    let mut seen = Pairs::default();
    (0..).filter_map(move |index| {
        let case = generator.numbered(Strategy::Guided, seed, index);
        let shown = survey.situations(case, referee.play(case));
        (index % SAMPLE_ONE_IN == 0 || seen.count_new(shown) > 0).then(|| {
            seen.insert(shown);
            case.clone()
        })
    })
}
