//! Tries edits, the likeliest first, and searches on from those that mend a part of the failures.

use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bench::{Bench, Exercise};
use super::edits::{self, Edit, Hints, Kind};
use super::queue::Queue;
use super::trial::{Baseline, Outcome};
use crate::harness::case::Case;
use crate::harness::generate::for_solutions;
use crate::harness::subject::Progress;
use crate::harness::subject::interrupt::{self, Deadline};
use crate::tool::program::{Build, Flavour, Program};
use crate::tool::syntax::{Grammar, Splice, Tree, spliced};
use crate::words::{Count, Status};

const MOST_EDITS: usize = 4;
const MOST_WORDS_TRIED: usize = 100;
/// The cases that a candidate must pass before it is worth a real test.
const EXERCISES: usize = 400;
const EXERCISES_UNDER_VALGRIND: usize = 30;
const EXERCISE_SEED: u64 = 17;
/// Single edits up to this cost all come before a second edit, unless a first has mended nearly everything.
const LIKELY: i32 = 4;

/// What the real test says of a candidate.
pub enum Tested<T> {
    Passed(T),
    /// With the case that it fails, if there is one.
    Failed(Option<Case>),
}

pub struct Search<'a> {
    pub program: &'a Program,
    pub build: &'a Build,
    pub grammar: Grammar,
    pub counterexample: &'a Case,
    pub hints: Hints,
    pub jobs: usize,
    pub deadline: Deadline,
    pub progress: &'a dyn Progress,
}

/// The program after some edits, and what is left to try on it.
struct Version {
    /// Each edit, as made to the text that those before it left.
    steps: Vec<Vec<Splice>>,
    /// The share of the first failures that is mended.
    progress: f64,
    opened: Option<Opened>,
}

struct Opened {
    tree: Tree,
    flavour: Flavour,
    baseline: Baseline,
    untried: Queue,
    /// Edits that mend just the same cases are nearly always the same fix, so only the first is followed.
    followed: HashSet<Vec<bool>>,
}

impl Version {
    /// Mending every failure is worth 8 points of an edit's cost, and each edit made so far costs 1.5.
    fn promise(&self) -> Option<f64> {
        let next_cost = self.opened.as_ref().map_or(Some(1), |opened| opened.untried.next_cost())?;
        Some(8.0 * self.progress - 1.5 * self.steps.len() as f64 - f64::from(next_cost))
    }
}

impl Search<'_> {
    /// The first fix that passes `test`, and how many edits were tried.
    pub fn run<T>(&self, mut test: impl FnMut(&str) -> Tested<T>) -> io::Result<(Option<T>, u64)> {
        let mut benches: Vec<Bench<'_>> = (0..self.jobs)
            .map(|_| Bench::new(self.program, self.build, self.deadline))
            .collect::<io::Result<_>>()?;
        let cases = for_solutions(EXERCISE_SEED, &self.build.draft.numbers()).take(EXERCISES);
        let mut exercises: Vec<Exercise> =
            std::iter::once(self.counterexample.clone()).chain(cases).map(Exercise::new).collect();
        let (mut versions, mut tried) = (vec![Version { steps: Vec::new(), progress: 0.0, opened: None }], 0);
        for round in (0..).take_while(|_| !self.deadline.has_passed()) {
            self.progress.tell(Status::Mending(Count(tried)));
            let Some(chosen) = choose(&versions, round) else { break };
            let (steps, progress) = (versions[chosen].steps.clone(), versions[chosen].progress);
            let opened =
                versions[chosen].opened.get_or_insert_with(|| self.open(&steps, &mut benches[0], &exercises));
            let mut found = Vec::new();
            for (edit, outcome) in self.try_next(opened, &mut benches, &exercises) {
                tried += 1;
                let share = match outcome {
                    Outcome::Helps { mended, share } if opened.followed.insert(mended.clone()) => share,
                    Outcome::Dropped | Outcome::Helps { .. } => continue,
                    Outcome::PassesAll => {
                        if let Some(fix) =
                            self.confirmed(&steps, &edit, opened, &mut benches[0], &mut exercises, &mut test)
                        {
                            return Ok((Some(fix), tried));
                        }
                        1.0
                    }
                };
                found.push(Version {
                    steps: followed_by(&steps, &edit),
                    progress: progress + (1.0 - progress) * share,
                    opened: None,
                });
            }
            versions.extend(found.into_iter().filter(|version| version.steps.len() < MOST_EDITS));
        }
        Ok((None, tried))
    }

    fn text_after(&self, steps: &[Vec<Splice>]) -> String {
        steps
            .iter()
            .fold(self.build.draft.source.text.clone(), |text, step| spliced(&text, 0..text.len(), step))
    }

    /// Finds the cheapest kind of run in which this version fails, and lists its edits.
    fn open(&self, steps: &[Vec<Splice>], bench: &mut Bench<'_>, exercises: &[Exercise]) -> Opened {
        let tree = Tree::parse(self.grammar, self.text_after(steps));
        let flavours = [Flavour::Checked, Flavour::Sanitized, Flavour::Memcheck];
        let (mut flavour, mut baseline) = (flavours[0], Baseline::default());
        for next in &flavours[..if self.grammar == Grammar::C { 3 } else { 1 }] {
            if baseline.failing.is_empty() {
                bench.load(&tree, &[Edit::none()], *next);
                (flavour, baseline) =
                    (*next, Baseline::of(bench, 0, affordable(exercises, *next), self.deadline));
            }
        }
        // The hints are about the first fault, and an edit has moved their lines.
        let hints = if steps.is_empty() { self.hints.clone() } else { Hints::default() };
        let hints =
            Hints { is_uninitialised: hints.is_uninitialised || flavour == Flavour::Memcheck, ..hints };
        let untried = if baseline.failing.is_empty() { Vec::new() } else { edits::propose(&tree, &hints) };
        let untried = Queue::new(self.grammar, &hints, untried, |edit| bench.is_apart(&tree, edit));
        Opened { tree, flavour, baseline, untried, followed: HashSet::new() }
    }

    /// A batch on each bench. Edits after one that passes everything stay untried, and a batch that
    /// cannot be built is dropped.
    fn try_next(
        &self,
        opened: &mut Opened,
        benches: &mut [Bench<'_>],
        exercises: &[Exercise],
    ) -> Vec<(Edit, Outcome)> {
        let (tree, flavour, deadline) = (&opened.tree, opened.flavour, self.deadline);
        let exercises = affordable(exercises, flavour);
        let mut batches = vec![Vec::new(); benches.len()];
        for (turn, edit) in (0..benches.len()).cycle().zip(opened.untried.take_round(benches.len())) {
            batches[turn].push(edit);
        }
        let winner = AtomicUsize::new(usize::MAX);
        let outcomes: Vec<Option<Vec<Outcome>>> = std::thread::scope(|scope| {
            let jobs = benches.iter_mut().zip(&batches).map(|(bench, batch)| {
                let (mut baseline, winner) = (opened.baseline.clone(), &winner);
                scope.spawn(move || {
                    bench.load(tree, batch, flavour).then_some(())?;
                    let wanted = (0..batch.len())
                        .take_while(|&number| number <= winner.load(Relaxed) && !deadline.has_passed());
                    let judge = |number| {
                        let outcome = baseline.judge(bench, number, exercises, deadline);
                        winner.fetch_min(
                            if matches!(outcome, Outcome::PassesAll) { number } else { usize::MAX },
                            Relaxed,
                        );
                        outcome
                    };
                    Some(wanted.map(judge).collect())
                })
            });
            jobs.collect::<Vec<_>>().into_iter().map(|job| job.join().expect("no thread panics")).collect()
        });
        let (mut judged, mut left) = (Vec::new(), Vec::new());
        for (batch, outcomes) in batches.into_iter().zip(outcomes) {
            let Some(outcomes) = outcomes else { continue };
            let mut edits = batch.into_iter().enumerate();
            judged.extend(
                outcomes
                    .into_iter()
                    .zip(edits.by_ref())
                    .map(|(outcome, (number, edit))| (number, edit, outcome)),
            );
            left.extend(edits);
        }
        left.sort_by_key(|(number, _)| *number);
        opened.untried.put_back(left.into_iter().map(|(_, edit)| edit));
        judged.sort_by_key(|(number, ..)| *number);
        judged.into_iter().map(|(_, edit, outcome)| (edit, outcome)).collect()
    }

    /// Puts an edit that passed every exercise to the real test. A case that it fails becomes an exercise.
    fn confirmed<T>(
        &self,
        steps: &[Vec<Splice>],
        edit: &Edit,
        opened: &Opened,
        bench: &mut Bench<'_>,
        exercises: &mut Vec<Exercise>,
        mut test: impl FnMut(&str) -> Tested<T>,
    ) -> Option<T> {
        if self.deadline.has_passed() {
            return None;
        }
        let smaller = self.one_word_instead(edit, opened, bench, exercises);
        for edit in smaller.iter().chain([edit]).filter(|_| !interrupt::raised()) {
            let needed = self.without_needless(followed_by(steps, edit), bench, opened.flavour, exercises);
            match test(&self.text_after(&needed)) {
                Tested::Passed(fix) => return Some(fix),
                Tested::Failed(case) => exercises.extend(case.map(Exercise::new)),
            }
        }
        None
    }

    /// Added code can make up for a wrong word on its line or the one above. Changing that word is the better fix.
    fn one_word_instead(
        &self,
        added: &Edit,
        opened: &Opened,
        bench: &mut Bench<'_>,
        exercises: &[Exercise],
    ) -> Option<Edit> {
        if !matches!(added.kind, Kind::Guard | Kind::Insertion) {
            return None;
        }
        let (tree, exercises) = (&opened.tree, affordable(exercises, opened.flavour));
        let line_of = |edit: &Edit| tree.line_at(edit.splices[0].span.start);
        let mut near = edits::propose(tree, &Hints::default());
        near.retain(|edit| {
            matches!(edit.kind, Kind::Operator | Kind::Name | Kind::Constant)
                && edit.splices.len() == 1
                && (line_of(edit)..=line_of(edit) + 1).contains(&line_of(added))
                && !bench.is_apart(tree, edit)
        });
        near.truncate(MOST_WORDS_TRIED);
        bench.load(tree, &near, opened.flavour).then_some(())?;
        let number = (0..near.len()).find(|&number| self.passes_all(bench, number, exercises))?;
        Some(near.swap_remove(number))
    }

    fn passes_all(&self, bench: &mut Bench<'_>, number: usize, exercises: &[Exercise]) -> bool {
        exercises.iter().all(|exercise| !self.deadline.has_passed() && bench.passes(number, exercise))
    }

    /// Drops each edit that the others can do without.
    fn without_needless(
        &self,
        mut steps: Vec<Vec<Splice>>,
        bench: &mut Bench<'_>,
        flavour: Flavour,
        exercises: &[Exercise],
    ) -> Vec<Vec<Splice>> {
        for dropped in (0..steps.len() - 1).rev() {
            let Some(fewer) = without(&steps, dropped) else { continue };
            bench.load(&Tree::parse(self.grammar, self.text_after(&fewer)), &[Edit::none()], flavour);
            if self.passes_all(bench, 0, affordable(exercises, flavour)) {
                steps = fewer;
            }
        }
        steps
    }
}

fn followed_by(steps: &[Vec<Splice>], edit: &Edit) -> Vec<Vec<Splice>> {
    [steps, std::slice::from_ref(&edit.splices)].concat()
}

fn affordable(exercises: &[Exercise], flavour: Flavour) -> &[Exercise] {
    if flavour == Flavour::Memcheck { &exercises[..EXERCISES_UNDER_VALGRIND] } else { exercises }
}

/// The version to edit in this round. The unedited program and the most promising edited one take turns.
fn choose(versions: &[Version], round: usize) -> Option<usize> {
    let promising = (1..versions.len()).filter_map(|at| Some((at, versions[at].promise()?)));
    let best = promising.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(at, _)| at);
    let next_cost = versions[0].opened.as_ref().map_or(Some(0), |opened| opened.untried.next_cost());
    match (next_cost, best) {
        (None, best) => best,
        (_, Some(best)) if versions[best].progress == 1.0 && versions[best].promise() > Some(2.0) => {
            Some(best)
        }
        (Some(cost), Some(best)) if round % 2 == 1 && (cost > LIKELY || versions[best].progress > 0.9) => {
            Some(best)
        }
        _ => Some(0),
    }
}

/// The steps without one of them, with the later ones moved to fit. `None` if a later one builds on it.
fn without(steps: &[Vec<Splice>], dropped: usize) -> Option<Vec<Vec<Splice>>> {
    let growth = |splice: &Splice| splice.text.len() as isize - splice.span.len() as isize;
    let shifted = |splice: &Splice, by: isize| {
        Splice::new(
            splice.span.start.wrapping_add_signed(by)..splice.span.end.wrapping_add_signed(by),
            &splice.text,
        )
    };
    // The splices of `step` as they are made after those of `first`, which were made to the same text.
    let after = |step: &[Splice], first: &[Splice]| -> Option<Vec<Splice>> {
        let moved = |splice: &Splice| {
            let is_apart =
                |other: &Splice| other.span.end <= splice.span.start || splice.span.end <= other.span.start;
            let earlier = first.iter().filter(|other| other.span.end <= splice.span.start);
            first.iter().all(is_apart).then(|| shifted(splice, earlier.map(growth).sum()))
        };
        step.iter().map(moved).collect()
    };
    // What takes the dropped step back. Only the lengths of its texts matter.
    let undo = |splice: &Splice| {
        let earlier = steps[dropped].iter().filter(|other| other.span.start < splice.span.start);
        let start = splice.span.start.wrapping_add_signed(earlier.map(growth).sum());
        Splice::new(start..start + splice.text.len(), " ".repeat(splice.span.len()))
    };
    let (mut undoing, mut fewer): (Vec<Splice>, _) =
        (steps[dropped].iter().map(undo).collect(), steps[..dropped].to_vec());
    for step in &steps[dropped + 1..] {
        fewer.push(after(step, &undoing)?);
        undoing = after(&undoing, step)?;
    }
    Some(fewer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_step_leaves_the_others_in_their_places() {
        let steps = [
            vec![Splice::new(0..1, "AAA"), Splice::new(4..4, "+")],
            vec![Splice::new(4..5, "")],
            vec![Splice::new(7..8, "FF")],
        ];
        let text = |steps: &[Vec<Splice>]| {
            steps.iter().fold("abcdef".to_owned(), |text, step| spliced(&text, 0..text.len(), step))
        };
        assert_eq!(text(&steps), "AAAbd+eFF");
        assert_eq!([0, 1].map(|dropped| text(&without(&steps, dropped).unwrap())), ["abdeFF", "AAAbcd+eFF"]);
        assert_eq!(without(&[steps[0].clone(), vec![Splice::new(1..2, "x")]], 0), None);
    }
}
