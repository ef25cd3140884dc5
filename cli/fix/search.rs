//! Tries edits, the likeliest first, and searches on from those that fix a part of the failures.
//!
//! Nothing here depends on which thread is quicker, so a busy machine tries the same edits in the same order.

use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use snakediff::Case;
use snakediff::internal::for_solutions;

use super::baseline::{Baseline, CASES_IN_FRESH_PROCESSES, Outcome};
use super::edits::{self, Edit, Hints, Kind};
use super::queue::Queue;
use super::screen::{Mode, Screen, TestCase};
use super::{Budget, Control, Limit, steps};
use crate::program::{Build, Flavour, Program};
use crate::spinner::Spinner;
use crate::syntax::{Grammar, Splice, Tree};
use crate::words::{Count, Doing};

const MOST_EDITS: usize = 4;
const MOST_WORDS_TRIED: usize = 100;
/// The cases that a candidate must pass before it is worth a real test. Where a run is dear there are fewer.
const CASES: usize = 400;
const CASES_UNDER_VALGRIND: usize = 30;
const SEED: u64 = 17;
/// Single edits up to this cost all come before a second edit, unless a first has fixed nearly everything.
const LIKELY: i32 = 4;

/// What the real test says of a candidate.
pub enum Tested<T> {
    Passed(T),
    /// With the case that it fails, if there is one.
    Failed(Option<Case>),
}

pub enum Searched<T> {
    /// With the kind of its edit, if it has just one.
    Found(T, Option<Kind>),
    /// Without a limit, no edit is left.
    NotFound { tried: u64, limit: Option<Limit> },
    /// In no way of running candidates does the unedited program fail as it did in the test.
    ControlFailed,
}

pub struct Search<'a> {
    pub program: &'a Program,
    pub build: &'a Build,
    pub grammar: Grammar,
    pub counterexample: &'a Case,
    pub control: Control<'a>,
    pub hints: Hints,
    pub jobs: usize,
    pub budget: Budget,
    pub spinner: &'a Spinner,
}

/// The program after some edits, and what is left to try on it.
struct Version {
    steps: Vec<Vec<Splice>>,
    /// The share of the first failures that is fixed.
    progress: f64,
    opened: Option<Opened>,
}

struct Opened {
    tree: Tree,
    mode: Mode,
    baseline: Baseline,
    untried: Queue,
    /// Edits that fix just the same cases are nearly always the same fix, so only the first is followed.
    followed: HashSet<Vec<bool>>,
}

impl Version {
    /// Fixing every failure is worth 8 points of an edit's cost, and each edit made so far costs 1.5.
    fn promise(&self) -> Option<f64> {
        let next_cost = self
            .opened
            .as_ref()
            .map_or(Some(1), |opened| opened.untried.next_cost())?;
        Some(8.0 * self.progress - 1.5 * self.steps.len() as f64 - f64::from(next_cost))
    }
}

impl Search<'_> {
    /// Ends with the first fix that passes `test`.
    pub fn run<T>(&self, mut test: impl FnMut(&str) -> Tested<T>) -> io::Result<Searched<T>> {
        let screen = |_| Screen::new(self.program, self.build, self.budget);
        let mut screens: Vec<Screen<'_>> = (0..self.jobs).map(screen).collect::<io::Result<_>>()?;
        let generated = for_solutions(SEED, &self.build.draft.numbers()).take(CASES - 1);
        let mut cases: Vec<TestCase> = std::iter::once(self.counterexample.clone())
            .chain(generated)
            .map(TestCase::new)
            .collect();

        let unedited = self.open(&[], &self.modes(None), &mut screens[0], &cases);
        if unedited.baseline.failing.is_empty() && !self.budget.is_spent() {
            return Ok(Searched::ControlFailed);
        }
        let modes = self.modes(Some(unedited.mode));
        let mut versions = vec![Version {
            steps: Vec::new(),
            progress: 0.0,
            opened: Some(unedited),
        }];
        let mut tried = 0;
        for round in (0..).take_while(|_| !self.budget.is_spent()) {
            self.spinner.show(Doing::Fixing(Count(tried)));
            let Some(chosen) = choose(&versions, round) else {
                break;
            };
            let Version {
                steps,
                progress,
                opened,
            } = &mut versions[chosen];
            let opened =
                opened.get_or_insert_with(|| self.open(steps, &modes, &mut screens[0], &cases));
            let mut found = Vec::new();
            for (edit, outcome) in self.try_next(opened, &mut screens, &cases) {
                tried += 1;
                let share = match outcome {
                    Outcome::Helps { fixed, share } if opened.followed.insert(fixed.clone()) => {
                        share
                    }
                    Outcome::Dropped | Outcome::Helps { .. } => continue,
                    Outcome::PassesAll => {
                        match self.confirmed(
                            steps,
                            &edit,
                            opened,
                            &mut screens[0],
                            &mut cases,
                            &mut test,
                        ) {
                            Some((fix, kind)) => {
                                return Ok(Searched::Found(fix, steps.is_empty().then_some(kind)));
                            }
                            None => 1.0,
                        }
                    }
                };
                let progress = *progress + (1.0 - *progress) * share;
                found.push(Version {
                    steps: followed_by(steps, &edit),
                    progress,
                    opened: None,
                });
            }
            versions.extend(
                found
                    .into_iter()
                    .filter(|version| version.steps.len() < MOST_EDITS),
            );
        }
        Ok(Searched::NotFound {
            tried,
            limit: self.budget.limit_reached(),
        })
    }

    /// The ways to run a version, the cheapest first. The last two serve only if the unedited program needs them.
    fn modes(&self, of_unedited: Option<Mode>) -> Vec<Mode> {
        let as_the_judge = Mode::Batched(Flavour::AsTheJudge);
        let mut modes = match self.grammar {
            Grammar::C => [Flavour::Checked, Flavour::Sanitized, Flavour::Memcheck]
                .map(Mode::Batched)
                .into(),
            _ => Vec::new(),
        };
        match of_unedited {
            None => modes.extend([as_the_judge, Mode::Fresh]),
            Some(Mode::Fresh) => modes = vec![Mode::Fresh],
            Some(mode) if mode == as_the_judge => modes.push(mode),
            Some(_) => {}
        }
        modes
    }

    fn tree_after(&self, steps: &[Vec<Splice>]) -> Tree {
        Tree::parse(
            self.grammar,
            steps::applied(&self.build.draft.source.text, steps),
        )
    }

    /// Finds the first of `modes` in which this version fails, and lists its edits.
    fn open(
        &self,
        steps: &[Vec<Splice>],
        modes: &[Mode],
        screen: &mut Screen<'_>,
        cases: &[TestCase],
    ) -> Opened {
        let (tree, no_edit) = (self.tree_after(steps), [Edit::none()]);
        let fails_in = |&mode: &Mode| {
            let mut batch = screen.load(&tree, &no_edit, mode);
            if steps.is_empty() && !self.control.holds_in(&mut batch) {
                return None;
            }
            let baseline = Baseline::of(&mut batch, &affordable(cases, mode));
            (batch.was_tried(0) && !baseline.failing.is_empty()).then_some((mode, baseline))
        };
        let (mode, baseline) = modes
            .iter()
            .find_map(fails_in)
            .unwrap_or((Mode::Fresh, Baseline::default()));

        // The hints are about the first fault, and an edit has moved its line.
        let mut hints = if steps.is_empty() {
            self.hints.clone()
        } else {
            Hints::default()
        };
        hints.is_uninitialised |= mode == Mode::Batched(Flavour::Memcheck);
        let edits = if baseline.failing.is_empty() {
            Vec::new()
        } else {
            edits::propose(&tree, &hints, self.budget)
        };
        let is_apart = |edit: &Edit| {
            mode != Mode::Fresh && !self.budget.is_spent() && screen.is_apart(&tree, edit)
        };
        let untried = Queue::new(self.grammar, mode, &hints, edits, is_apart);
        Opened {
            tree,
            mode,
            baseline,
            untried,
            followed: HashSet::new(),
        }
    }

    /// Deals a round of edits out to the screens, and returns those that were tried, in order.
    ///
    /// The edits after one that passes every case go back into the queue, however far their screen had got.
    fn try_next(
        &self,
        opened: &mut Opened,
        screens: &mut [Screen<'_>],
        cases: &[TestCase],
    ) -> Vec<(Edit, Outcome)> {
        let (mut edits, jobs) = (opened.untried.take_round(screens.len()), screens.len());
        let cases = affordable(cases, opened.mode);
        let first_to_pass = AtomicUsize::new(usize::MAX);
        let judge_share = |screen: &mut Screen<'_>, job: usize| {
            let share: Vec<Edit> = edits.iter().skip(job).step_by(jobs).cloned().collect();
            let mut batch = screen.load(&opened.tree, &share, opened.mode);
            let (mut baseline, mut outcomes) = (opened.baseline.clone(), Vec::new());
            for number in 0..share.len() {
                let place = job + number * jobs;
                if place > first_to_pass.load(Relaxed) {
                    break;
                }
                let outcome = baseline.judge(&mut batch, number, &cases);
                if matches!(outcome, Outcome::PassesAll) {
                    first_to_pass.fetch_min(place, Relaxed);
                }
                if batch.was_tried(number) {
                    outcomes.push((place, outcome));
                }
            }
            outcomes
        };
        let mut outcomes: Vec<(usize, Outcome)> = std::thread::scope(|scope| {
            let start = |(job, screen)| scope.spawn(move || judge_share(screen, job));
            let threads: Vec<_> = screens.iter_mut().enumerate().map(start).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("no thread panics"))
                .collect()
        });
        let judged = first_to_pass
            .into_inner()
            .saturating_add(1)
            .min(edits.len());
        opened.untried.put_back(edits.drain(judged..));
        outcomes.retain(|&(place, _)| place < judged);
        outcomes.sort_by_key(|&(place, _)| place);
        outcomes
            .into_iter()
            .map(|(place, outcome)| (edits[place].clone(), outcome))
            .collect()
    }

    /// Puts an edit that passed every case to the real test. A case that it fails there is added to them.
    fn confirmed<T>(
        &self,
        steps: &[Vec<Splice>],
        edit: &Edit,
        opened: &Opened,
        screen: &mut Screen<'_>,
        cases: &mut Vec<TestCase>,
        mut test: impl FnMut(&str) -> Tested<T>,
    ) -> Option<(T, Kind)> {
        let smaller = self.one_word_instead(edit, opened, screen, cases);
        for edit in smaller.iter().chain([edit]) {
            let needed =
                self.without_needless(followed_by(steps, edit), screen, opened.mode, cases);
            match test(&steps::applied(&self.build.draft.source.text, &needed)) {
                Tested::Passed(fix) => return Some((fix, edit.kind)),
                Tested::Failed(case) => cases.extend(case.map(TestCase::new)),
            }
        }
        None
    }

    /// Added code can make up for a wrong word on its line or the one above. Changing that word is the better fix.
    fn one_word_instead(
        &self,
        added: &Edit,
        opened: &Opened,
        screen: &mut Screen<'_>,
        cases: &[TestCase],
    ) -> Option<Edit> {
        if !matches!(added.kind, Kind::Guard | Kind::Insertion) {
            return None;
        }
        let line_of = |edit: &Edit| opened.tree.line_at(edit.splices[0].span.start);
        let is_word = |edit: &&Edit| {
            edit.splices.len() == 1
                && matches!(edit.kind, Kind::Operator | Kind::Name | Kind::Constant)
        };
        let is_near = |edit: &&Edit| (line_of(edit)..=line_of(edit) + 1).contains(&line_of(added));
        let near = opened.untried.batched().filter(is_word).filter(is_near);
        let mut near: Vec<Edit> = near.take(MOST_WORDS_TRIED).cloned().collect();
        let mut batch = screen.load(&opened.tree, &near, opened.mode);
        let cases = affordable(cases, opened.mode);
        let number =
            (0..near.len()).find(|&number| cases.iter().all(|test| batch.passes(number, test)))?;
        Some(near.swap_remove(number))
    }

    /// Drops each edit that the others can do without.
    fn without_needless(
        &self,
        mut steps: Vec<Vec<Splice>>,
        screen: &mut Screen<'_>,
        mode: Mode,
        cases: &[TestCase],
    ) -> Vec<Vec<Splice>> {
        for dropped in (0..steps.len() - 1).rev() {
            let Some(fewer) = steps::without(&steps, dropped) else {
                continue;
            };
            let (tree, no_edit) = (self.tree_after(&fewer), [Edit::none()]);
            let mut batch = screen.load(&tree, &no_edit, mode);
            if affordable(cases, mode)
                .iter()
                .all(|test| batch.passes(0, test))
            {
                steps = fewer;
            }
        }
        steps
    }
}

fn followed_by(steps: &[Vec<Splice>], edit: &Edit) -> Vec<Vec<Splice>> {
    [steps, std::slice::from_ref(&edit.splices)].concat()
}

/// The first cases, and all that a real test has added.
fn affordable(cases: &[TestCase], mode: Mode) -> Vec<&TestCase> {
    let count = match mode {
        Mode::Batched(Flavour::Memcheck) => CASES_UNDER_VALGRIND,
        Mode::Batched(_) => CASES,
        Mode::Fresh => CASES_IN_FRESH_PROCESSES,
    };
    cases[..count].iter().chain(&cases[CASES..]).collect()
}

/// The version to edit in this round. The unedited program and the most promising edited one take turns.
fn choose(versions: &[Version], round: usize) -> Option<usize> {
    let promising = (1..versions.len()).filter_map(|at| Some((at, versions[at].promise()?)));
    let best = promising
        .rev()
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(at, _)| at);
    let next_cost = versions[0]
        .opened
        .as_ref()
        .map_or(Some(0), |opened| opened.untried.next_cost());
    match (next_cost, best) {
        (None, best) => best,
        (_, Some(best))
            if versions[best].progress == 1.0 && versions[best].promise() > Some(2.0) =>
        {
            Some(best)
        }
        (Some(cost), Some(best))
            if round % 2 == 1 && (cost > LIKELY || versions[best].progress > 0.9) =>
        {
            Some(best)
        }
        _ => Some(0),
    }
}
