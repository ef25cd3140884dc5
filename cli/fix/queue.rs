//! The queue of candidates, which tells `search` what to try next. A candidate is one edit of one version of the
//! program, and the candidate with the lowest score goes first.
//!
//! **The score is the edit's place times the version's doubt.** The *place* is the edit's rank among the edits of its
//! version: 1 for the likeliest, then 2, 3 and so on. Opening a new version takes time, so the places of an edited
//! version start later (see [`BATCHES_TO_OPEN`]). The *doubt* says how unlikely a version is to lead to a fix, and is 1
//! for the unedited program. An edit that fixes a share of the failures makes a new version, whose doubt is its parent's
//! times (1 + earlier edits with the same effect) / (2 × share). So a version that fixes half of the failures gets as
//! many tries as its parent, and one that fixes a twentieth gets a tenth as many.
//!
//! `docs/benchmarks.md` tells how many fixes each part of this score earns.

use std::collections::{BTreeMap, HashMap};

use super::baseline::{Baseline, Gain, Improvement};
use super::edits::SourceEdit;
use super::screen::Mode;
use crate::syntax::{Splice, Tree};

/// A fix has at most this many edits. A longer chain would no longer be a small fix.
const MAX_EDITS: usize = 4;
/// A new version must be run and have its edits listed, which takes as long as this many batches. Its places start after those.
const BATCHES_TO_OPEN: usize = 2;

/// The program after a chain of edits.
pub struct ProgramVersion {
    /// The edits that made this version, in order. Each is a list of splices.
    pub chain: Vec<Vec<Splice>>,
    /// How unlikely this version is to lead to a fix. The opening of this file defines it.
    doubt: f64,
    /// How many edits of this version have had each effect. An effect is what an edit gains, and how many groups of games
    /// it breaks.
    effects: HashMap<(Gain, usize), u32>,
    /// `None` until the version first comes to the front of the queue.
    pub opened: Option<OpenVersion>,
}

/// A version that has been run, and whose edits have been listed.
pub struct OpenVersion {
    pub tree: Tree,
    /// The way of running in which this version fails, and in which its candidates are run.
    pub mode: Mode,
    pub baseline: Baseline,
    pub untried: Untried,
}

/// All the versions that have been found, each with its untried edits.
pub struct CandidateQueue {
    /// The unedited program comes first.
    pub versions: Vec<ProgramVersion>,
    /// The place at which the edits of every edited version start.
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

    /// The index of the version that has the candidate with the lowest score. `None` if no candidate is left.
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
    /// Makes the version that results from applying `edit` to this one. Returns `None` if the new version would have no
    /// room for a further edit.
    pub fn after(&mut self, edit: &SourceEdit, improvement: Improvement) -> Option<Self> {
        // Edits with just the same effect are nearly always the same fix, or ways to dodge the same fault.
        let alike = self
            .effects
            .entry((improvement.gain, improvement.broken))
            .or_default();
        *alike += 1;
        let doubt = self.doubt * f64::from(*alike) / (2.0 * improvement.share);
        (self.chain.len() + 1 < MAX_EDITS).then(|| Self {
            chain: self.followed_by(edit),
            doubt,
            effects: HashMap::new(),
            opened: None,
        })
    }

    /// The chain of this version, with `edit` added at its end.
    pub fn followed_by(&self, edit: &SourceEdit) -> Vec<Vec<Splice>> {
        [&self.chain, std::slice::from_ref(&edit.splices)].concat()
    }
}

/// An edit's place, and whether it needs a build of its own.
pub type QueuePlace = (usize, bool);

/// The edits of one version that have not been tried, by their places.
pub struct Untried {
    edits: BTreeMap<QueuePlace, SourceEdit>,
    /// How many edits one screener takes at once.
    batch_size: usize,
}

impl Untried {
    /// Gives each of `edits` its place. The likeliest edit must come first.
    pub fn new(
        edits: Vec<SourceEdit>,
        batch_size: usize,
        needs_own_build: impl Fn(&SourceEdit) -> bool,
    ) -> Self {
        let placed = edits
            .into_iter()
            .zip(1..)
            .map(|(edit, place)| ((place, needs_own_build(&edit)), edit));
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

    /// Removes and returns the next edits to try, at most as many as `screeners` threads can take at once. Either all of
    /// them share a build, or each needs its own.
    ///
    /// Most fixes are among the first edits. So the first round has only half a batch, and each later round reaches about
    /// twice as far down the list as the one before.
    pub fn take_round(&mut self, screeners: usize) -> Vec<(QueuePlace, SourceEdit)> {
        let Some(&(first, is_alone)) = self.edits.keys().next() else {
            return Vec::new();
        };
        let most = if is_alone {
            screeners
        } else {
            screeners * self.batch_size
        };
        let last = (2 * first + self.batch_size / 2, true);
        self.edits
            .extract_if(..=last, |place, _| place.1 == is_alone)
            .take(most)
            .collect()
    }

    /// Returns edits to their places, when they were taken for a round but not tried.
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
    fn rounds_grow_and_an_edit_with_its_own_build_goes_alone() {
        let mut untried = opened().untried;
        let rounds = [(); 5].map(|()| {
            let round = untried.take_round(2);
            (round[0].1.cost, round[round.len() - 1].1.cost)
        });
        assert_eq!(rounds, [(1, 7), (2, 2), (8, 21), (22, 41), (42, 61)]);
    }

    #[test]
    fn a_version_gets_tries_by_the_share_that_it_fixes() {
        let mut queue = CandidateQueue::new(opened());
        for (share, fixed) in [(0.5, true), (0.05, false), (0.5, true)] {
            let improvement = Improvement {
                gain: Gain::Fixes(vec![fixed]),
                share,
                broken: 0,
            };
            let version = queue.versions[0]
                .after(&SourceEdit::none(), improvement)
                .unwrap();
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
        // The last fixes as much as the second, but in just the same way.
        assert_eq!(rounds.map(|rounds| (rounds + 10) / 20), [10, 10, 1, 5]);
    }
}
