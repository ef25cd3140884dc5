//! The program after some edits, and which of those versions is to be edited next.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::baseline::{Baseline, Help, Outcome};
use super::edits::{Edit, Kind};
use super::queue::Queue;
use super::screen::Mode;
use crate::syntax::{Splice, Tree};

const MOST_EDITS: usize = 4;
const MOST_ALIKE: usize = 8;
/// However well the others do, the unedited program gets one round in this many, so that a single edit is not missed.
const ROUNDS_FOR_ONE_EDIT: usize = 4;

/// It also gets the first rounds, so that the search does not follow an edit that only makes up for a common slip.
const FIRST_ROUNDS: usize = 2;

#[derive(Default)]
pub struct Version {
    pub steps: Vec<Vec<Splice>>,
    /// What its steps have shown, in the points of an edit's cost.
    merit: f64,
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
    pub effects: HashMap<(Vec<bool>, usize), Vec<Kind>>,
}

impl Version {
    /// Each edit that is made to it is worth trying as much as one that much cheaper in the unedited program.
    fn promise(&self) -> Option<f64> {
        let next_cost = self
            .opened
            .as_ref()
            .map_or(Some(1), |opened| opened.untried.next_cost())?;
        Some(self.merit - f64::from(next_cost))
    }

    /// This version with one more edit, which helps. `None` if that is not worth following.
    pub fn after(&mut self, edit: &Edit, help: Help) -> Option<Self> {
        let opened = self.opened.as_mut()?;
        // Edits with just the same effect are nearly always the same fix, or dodges of the first.
        let kinds = opened
            .effects
            .entry((help.mended.clone(), help.spoiled))
            .or_default();
        kinds.push(edit.kind);
        let alike = kinds.len();
        let evidence = match (help.removes_a_fault, help.spoiled) {
            (true, 0) => 1.5,
            (true, _) => 0.25,
            (false, _) => -1.5,
        };
        let doubt = (alike as f64).ln() + 0.2 * f64::from(edit.cost.max(0));
        let merit = evidence + 3.5 * help.share - doubt;
        let is_step = help.removes_a_fault && help.spoiled == 0 && self.steps.is_empty();
        (alike <= MOST_ALIKE && self.steps.len() + 1 < MOST_EDITS).then(|| Self {
            steps: self.followed_by(edit),
            merit: self.merit + merit,
            step: is_step.then_some((help, edit.kind)),
            opened: None,
        })
    }

    pub fn followed_by(&self, edit: &Edit) -> Vec<Vec<Splice>> {
        [&self.steps, std::slice::from_ref(&edit.splices)].concat()
    }
}

/// The place of the version to edit in this round. The first is the unedited program.
pub fn choose(versions: &[Version], round: usize) -> Option<usize> {
    let is_its_turn = round < FIRST_ROUNDS || round % ROUNDS_FOR_ONE_EDIT == 1;
    if is_its_turn && versions[0].promise().is_some() {
        return Some(0);
    }
    let promising = (0..versions.len()).filter_map(|at| Some((at, versions[at].promise()?)));
    promising
        .rev()
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(at, _)| at)
}

/// Those that may be offered as a step, the best first.
pub fn best_steps(versions: &[Version]) -> Vec<&Version> {
    let Some(unedited) = &versions[0].opened else {
        return Vec::new();
    };
    // An edit that does just what taking out a statement does may only keep the faulty code from running.
    let may_be_a_dodge =
        |help: &Help| unedited.effects[&(help.mended.clone(), 0)].contains(&Kind::Deletion);
    let mut steps: Vec<_> = versions
        .iter()
        .filter_map(|version| Some((version, version.step.as_ref()?)))
        .collect();
    steps.retain(|(_, (help, _))| !may_be_a_dodge(help));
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
