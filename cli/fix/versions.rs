//! The program after some edits, and which of those versions is to be edited next.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::baseline::{Baseline, Gain, Help, Outcome};
use super::edits::{Edit, Kind};
use super::queue::Queue;
use super::screen::Mode;
use crate::syntax::{Splice, Tree};

const MOST_EDITS: usize = 4;
const MOST_ALIKE: usize = 8;
/// However well the others do, the unedited program gets one round in this many, so that a single edit is not missed.
const ROUNDS_FOR_ONE_EDIT: usize = 6;

/// It also gets the first rounds, so that the search does not follow an edit that only makes up for a common slip.
const FIRST_ROUNDS: usize = 2;

const OWN_WEIGHT: f64 = 3.0;
/// A long shot that mends a part is more likely a dodge than a cure.
const MOST_COST_OF_A_STEP: i32 = 5;

#[derive(Default)]
pub struct Version {
    pub steps: Vec<Vec<Splice>>,
    /// The place of the version that its last edit was made to.
    parent: Option<usize>,
    /// How likely that edit is to be a cure. Its share of the parent's rounds goes by this.
    weight: f64,
    pub rounds: u32,
    pub mends_a_check: bool,
    /// If it is one edit that removes a fault and breaks nothing that was tried, what it does and its kind.
    step: Option<(Help, Kind)>,
    pub opened: Option<Opened>,
}

/// How a version does, and what is left to try on it.
pub struct Opened {
    pub tree: Tree,
    pub mode: Mode,
    pub baseline: Baseline,
    pub untried: Queue,
    /// The kinds of the edits that have had each effect.
    pub effects: HashMap<(Gain, usize), Vec<Kind>>,
}

impl Version {
    /// That of its own edits, beside the versions that are made from it. It falls as they grow far-fetched.
    fn own_weight(&self) -> Option<f64> {
        let cost = self
            .opened
            .as_ref()
            .map_or(Some(0), |opened| opened.untried.next_cost())?;
        Some(OWN_WEIGHT * 0.6_f64.powi((cost - 3).max(0)))
    }

    fn has_edits_left(&self) -> bool {
        self.own_weight().is_some()
    }

    /// This version, which is at `place`, with one more edit that helps. `None` if that is not worth following.
    pub fn after(&mut self, place: usize, edit: &Edit, help: Help) -> Option<Self> {
        let opened = self.opened.as_mut()?;
        // Edits with just the same effect are nearly always the same fix, or dodges of the first.
        let kinds = opened
            .effects
            .entry((help.gain.clone(), help.spoiled))
            .or_default();
        kinds.push(edit.kind);
        let alike = kinds.len();
        let evidence = match (&help.gain, help.removes_a_fault, help.spoiled) {
            (Gain::Nears(_), ..) => -2.5,
            (_, true, 0) => 1.5,
            (_, true, _) => 0.25,
            (_, false, _) => -1.5 + 8.0 * help.share,
        };
        let doubt = (alike as f64).ln() + 0.2 * f64::from(edit.cost.max(0));
        let merit = evidence + 3.5 * help.share - doubt;
        let is_sure = help.removes_a_fault && help.spoiled == 0;
        let is_step = is_sure && self.steps.is_empty() && edit.cost <= MOST_COST_OF_A_STEP;
        if is_step {
            let step = &edit.splices[0];
            opened.untried.bring_forward(|other| takes_out(other, step));
        }
        (alike <= MOST_ALIKE && self.steps.len() + 1 < MOST_EDITS).then(|| Self {
            steps: self.followed_by(edit),
            parent: Some(place),
            weight: (0.8 * merit).exp(),
            rounds: 0,
            mends_a_check: matches!(help.gain, Gain::Mends(_)),
            step: is_step.then_some((help, edit.kind)),
            opened: None,
        })
    }

    pub fn followed_by(&self, edit: &Edit) -> Vec<Vec<Splice>> {
        [&self.steps, std::slice::from_ref(&edit.splices)].concat()
    }
}

/// The place of the version to edit in this round. The first is the unedited program.
///
/// Each version shares its rounds out by weight, so that one chain of dodges cannot take them all.
pub fn choose(versions: &[Version], round: usize) -> Option<usize> {
    let is_its_turn = round < FIRST_ROUNDS || round % ROUNDS_FOR_ONE_EDIT == 1;
    if is_its_turn && versions[0].has_edits_left() {
        return Some(0);
    }
    // These three take in all that is made from each version.
    let mut weights: Vec<f64> = versions.iter().map(|version| version.weight).collect();
    let mut rounds: Vec<u32> = versions.iter().map(|version| version.rounds).collect();
    let mut has_work: Vec<bool> = versions.iter().map(Version::has_edits_left).collect();
    for (at, version) in versions.iter().enumerate().rev() {
        if let Some(parent) = version.parent {
            rounds[parent] += rounds[at];
            has_work[parent] |= has_work[at];
            // A doubtful edit gains from a sure one that follows it.
            weights[parent] = weights[parent].max((versions[parent].weight * weights[at]).sqrt());
        }
    }
    let load = |rounds: u32, weight: f64| f64::from(rounds + 1) / weight;
    let mut at = 0;
    loop {
        let own = versions[at]
            .own_weight()
            .map(|weight| (at, load(versions[at].rounds, weight)));
        let children = (at..versions.len())
            .filter(|&child| versions[child].parent == Some(at) && has_work[child])
            .map(|child| (child, load(rounds[child], weights[child])));
        let (next, _) = children
            .chain(own)
            .min_by(|one, other| one.1.total_cmp(&other.1))?;
        if next == at {
            return Some(at);
        }
        at = next;
    }
}

/// Whether `edit` is a likely deletion of the code that `step` changes.
fn takes_out(edit: &Edit, step: &Splice) -> bool {
    edit.kind == Kind::Deletion && edit.cost <= 4 && step.lies_in(&edit.splices[0].span)
}

/// Those that may be offered as a step, the best first.
pub fn best_steps(versions: &[Version]) -> Vec<&Version> {
    let Some(unedited) = &versions[0].opened else {
        return Vec::new();
    };
    // An edit that does just what taking out a statement does may only keep the faulty code from running.
    let may_be_a_dodge =
        |help: &Help| unedited.effects[&(help.gain.clone(), 0)].contains(&Kind::Deletion);
    // That cannot be known until the deletions round it have been tried.
    let awaits_deletion = |step: &Splice| {
        let mut untried = unedited.untried.batched();
        untried.any(|edit| takes_out(edit, step))
    };
    let mut steps: Vec<_> = versions
        .iter()
        .filter_map(|version| Some((version, version.step.as_ref()?)))
        .collect();
    steps.retain(|(_, (help, _))| !may_be_a_dodge(help));
    steps.retain(|(version, _)| !awaits_deletion(&version.steps[0][0]));
    // Added code can make up for a wrong word, and then changing that word is the better step.
    steps.sort_by_key(|(_, (help, kind))| {
        (
            Reverse((100.0 * help.share) as u32),
            matches!(kind, Kind::Guard | Kind::Insertion),
        )
    });
    steps.into_iter().map(|(version, _)| version).collect()
}

/// What an edit did to one version, it is likely to do to the next.
#[derive(Default)]
pub struct Experience(HashMap<u64, i32>);

impl Experience {
    pub fn note(&mut self, tree: &Tree, edit: &Edit, outcome: &Outcome) {
        let change_of_cost = match outcome {
            Outcome::Broken => 20,
            Outcome::Harms => 6,
            Outcome::Helps(help) if help.removes_a_fault => -8,
            _ => return,
        };
        self.0
            .entry(fingerprint(tree, edit))
            .or_insert(change_of_cost);
    }

    pub fn reorder(&self, tree: &Tree, edits: &mut [Edit]) {
        for edit in edits.iter_mut() {
            edit.cost += self.0.get(&fingerprint(tree, edit)).unwrap_or(&0);
        }
        edits.sort_by_key(|edit| edit.cost);
    }
}

/// The same for an edit in each version in which the text round it is the same.
fn fingerprint(tree: &Tree, edit: &Edit) -> u64 {
    const CONTEXT: usize = 24;
    let (mut hasher, bytes) = (DefaultHasher::new(), tree.text.as_bytes());
    for Splice { span, text } in &edit.splices {
        let around = span.start.saturating_sub(CONTEXT)..bytes.len().min(span.end + CONTEXT);
        (text, span.len(), &bytes[around]).hash(&mut hasher);
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_sure_looking_edits_leaves_rounds_for_its_rival() {
        let made_from = |parent, weight| Version {
            parent: Some(parent),
            weight,
            ..Version::default()
        };
        let chain = [made_from(0, 6.0), made_from(1, 6.0), made_from(2, 6.0)];
        let mut versions = vec![Version::default()];
        versions.extend(chain.into_iter().chain([made_from(0, 2.0)]));
        for round in 0..110 {
            let chosen = choose(&versions, round).unwrap();
            versions[chosen].rounds += 1;
        }
        let chain: u32 = versions[1..4].iter().map(|version| version.rounds).sum();
        assert_eq!([chain, versions[4].rounds], [60, 20]);
    }
}
