//! The queue of candidates. A candidate is one edit of one version of the program, and the lowest score goes first.
//!
//! **The score is the edit's place times the version's doubt.** The place counts the version's edits from the likeliest:
//! 1, 2, 3 and so on. An edit that needs a build of its own has its place multiplied by [`OWN_BUILD`], and the places of
//! an edited version start after [`BATCHES_TO_OPEN`] batches, since both take that much longer. The doubt of the unedited
//! program is 1. An edit that mends a share of the failures makes a new version, whose doubt is its parent's times
//! (1 + checks spoiled) × (1 + earlier edits with the same effect) / (2 × share). So a version that mends half gets as many
//! tries as its parent, and one that mends a twentieth gets a tenth as many.

use std::collections::{BTreeMap, HashMap};

use super::baseline::{Baseline, Gain, Improvement};
use super::edits::SourceEdit;
use super::screen::Mode;
use crate::syntax::{Splice, Tree};

/// A longer chain of edits is no small fix any more.
const MOST_EDITS: usize = 4;
/// Multiplies the place of a C or C++ edit that needs a build of its own, since it takes as long as many others.
const OWN_BUILD: usize = 30;
/// A new version must be run and have its edits listed, which takes as long as this many batches. Its places start after those.
const BATCHES_TO_OPEN: usize = 2;

/// The program after a chain of edits.
pub struct ProgramVersion {
    pub chain: Vec<Vec<Splice>>,
    doubt: f64,
    /// How many candidates have had each effect, which is what they mended and how many checks they spoiled.
    effects: HashMap<(Gain, usize), u32>,
    /// `None` until the version first comes to the front of the queue.
    pub opened: Option<OpenVersion>,
}

/// How a version does, and what is left to try on it.
pub struct OpenVersion {
    pub tree: Tree,
    pub mode: Mode,
    pub baseline: Baseline,
    pub untried: Untried,
}

pub struct CandidateQueue {
    /// The first is the unedited program.
    pub versions: Vec<ProgramVersion>,
    /// The place at which the edits of every other version start.
    opening: usize,
}

impl CandidateQueue {
    pub fn new(unedited: OpenVersion) -> Self {
        Self {
            opening: BATCHES_TO_OPEN * unedited.untried.batch_size,
            versions: vec![ProgramVersion {
                chain: Vec::new(),
                doubt: 1.0,
                effects: HashMap::new(),
                opened: Some(unedited),
            }],
        }
    }

    /// The number of the version that has the candidate with the lowest score.
    pub fn front(&self) -> Option<usize> {
        let score = |(number, version): (usize, &ProgramVersion)| {
            let place = version
                .opened
                .as_ref()
                .map_or(Some(0), |opened| opened.untried.next_place())?;
            let start = if number == 0 { 0 } else { self.opening };
            Some((number, (start + place) as f64 * version.doubt))
        };
        let scores = self.versions.iter().enumerate().filter_map(score);
        scores
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(number, _)| number)
    }
}

impl ProgramVersion {
    /// The version that `edit` makes of this one. `None` if that may not be edited further.
    pub fn after(&mut self, edit: &SourceEdit, help: Improvement) -> Option<Self> {
        // Edits with just the same effect are nearly always the same fix, or ways to dodge the same fault.
        let alike = self.effects.entry((help.gain, help.spoiled)).or_default();
        *alike += 1;
        let against = f64::from(*alike) * (1 + help.spoiled) as f64;
        (self.chain.len() + 1 < MOST_EDITS).then(|| Self {
            chain: self.followed_by(edit),
            doubt: self.doubt * against / (2.0 * help.share),
            effects: HashMap::new(),
            opened: None,
        })
    }

    pub fn followed_by(&self, edit: &SourceEdit) -> Vec<Vec<Splice>> {
        [&self.chain, std::slice::from_ref(&edit.splices)].concat()
    }
}

/// An edit's place, and whether it needs a build of its own.
pub type QueuePlace = (usize, bool);

/// The edits of one version that have not been tried, by their places.
pub struct Untried {
    edits: BTreeMap<QueuePlace, SourceEdit>,
    /// How many edits one screen takes at once.
    batch_size: usize,
}

impl Untried {
    /// `edits` come with the likeliest first.
    pub fn new(
        edits: Vec<SourceEdit>,
        batch_size: usize,
        needs_own_build: impl Fn(&SourceEdit) -> bool,
    ) -> Self {
        let placed = edits.into_iter().zip(1..).map(|(edit, place)| {
            let is_alone = needs_own_build(&edit);
            (
                (place * if is_alone { OWN_BUILD } else { 1 }, is_alone),
                edit,
            )
        });
        Self {
            edits: placed.collect(),
            batch_size,
        }
    }

    fn next_place(&self) -> Option<usize> {
        self.edits.keys().next().map(|&(place, _)| place)
    }

    /// The edits that can share a build, the likeliest first.
    pub fn sharing_a_build(&self) -> impl Iterator<Item = &SourceEdit> {
        self.edits
            .iter()
            .filter(|((_, is_alone), _)| !is_alone)
            .map(|(_, edit)| edit)
    }

    /// The first edit, and those after it that `screens` screens can try beside it.
    ///
    /// Most fixes come early, so the first round has half a batch, and each round goes about twice as far as the last.
    pub fn take_round(&mut self, screens: usize) -> Vec<(QueuePlace, SourceEdit)> {
        let Some(&(first, is_alone)) = self.edits.keys().next() else {
            return Vec::new();
        };
        let most = if is_alone {
            screens
        } else {
            screens * self.batch_size
        };
        let last = (2 * first + self.batch_size / 2, true);
        self.edits
            .extract_if(..=last, |place, _| place.1 == is_alone)
            .take(most)
            .collect()
    }

    pub fn put_back(&mut self, edits: impl Iterator<Item = (QueuePlace, SourceEdit)>) {
        self.edits.extend(edits);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Grammar;

    /// Edits whose costs are 1 to 10,000, in batches of 10. The second needs a build of its own.
    fn opened() -> OpenVersion {
        let edits = (1..=10_000).map(|cost| SourceEdit {
            cost,
            ..SourceEdit::none()
        });
        OpenVersion {
            tree: Tree::parse(Grammar::C, String::new()),
            mode: Mode::Fresh,
            baseline: Baseline::default(),
            untried: Untried::new(edits.collect(), 10, |edit| edit.cost == 2),
        }
    }

    #[test]
    fn rounds_grow_and_an_edit_with_its_own_build_waits() {
        let mut untried = opened().untried;
        let rounds = [(); 5].map(|()| {
            let round = untried.take_round(2);
            (round[0].1.cost, round[round.len() - 1].1.cost)
        });
        assert_eq!(rounds, [(1, 7), (8, 21), (22, 41), (42, 61), (2, 2)]);
    }

    #[test]
    fn a_version_gets_tries_by_the_share_that_it_mends() {
        let mut queue = CandidateQueue::new(opened());
        for (share, mended) in [(0.5, true), (0.05, false), (0.5, true)] {
            let help = Improvement {
                gain: Gain::Mends(vec![mended]),
                share,
                spoiled: 0,
            };
            let version = queue.versions[0].after(&SourceEdit::none(), help).unwrap();
            queue.versions.push(version);
        }
        let mut rounds = [0; 4];
        for _ in 0..520 {
            let front = queue.front().unwrap();
            queue.versions[front]
                .opened
                .get_or_insert_with(opened)
                .untried
                .take_round(1);
            rounds[front] += 1;
        }
        // The last mends as much as the second, but in just the same way.
        assert_eq!(rounds.map(|rounds| (rounds + 10) / 20), [10, 10, 1, 5]);
    }
}
