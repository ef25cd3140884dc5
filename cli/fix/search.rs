//! Tries edits, the likeliest first, and searches on from those that fix a part of the failures.
//!
//! Nothing here depends on which thread is quicker, so a busy machine tries the same edits in the same order.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use snakediff::Case;
use snakediff::internal::{Fault, for_solutions};

use super::baseline::{Baseline, CASES_IN_FRESH_PROCESSES, Gain, Help, Outcome};
use super::edits::{self, Edit, Hints, Kind};
use super::queue::Queue;
use super::rules::rules;
use super::screen::{Mode, Screen, TestCase};
use super::versions::{self, Experience, Opened, Version};
use super::{Budget, Control, Limit, steps};
use crate::program::{Build, Flavour, Program};
use crate::spinner::Spinner;
use crate::syntax::{Grammar, Splice, Tree};
use crate::words::{Count, Doing};

const MOST_WORDS_TRIED: usize = 100;
/// The cases that a candidate must pass before it is worth a real test. Where a run is dear there are fewer.
const CASES: usize = 300;
const CASES_UNDER_VALGRIND: usize = 30;
const SEED: u64 = 17;
/// A program that plays no game gets edits up to this cost, unless one of them helps.
const MOST_COST_FOR_A_DRAFT: i32 = 5;

/// What the real test says of a candidate.
pub enum Tested<T> {
    Passed(T),
    /// With the case that it fails, if there is one.
    Failed(Option<Case>),
}

pub enum Searched<T> {
    /// With the kind of its edit, if it has just one.
    Found(T, Option<Kind>),
    NotFound {
        tried: u64,
        /// Without one, no edit is left.
        limit: Option<Limit>,
        /// Texts of the program that seem to have a fault fewer, the best first.
        steps: Vec<String>,
    },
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
    /// The mistakes that it behaves like.
    pub faults: &'a [Fault],
    /// Its output does not depend on the game.
    pub is_draft: bool,
    /// False only under `--unconfined`, on a system that cannot confine the candidates.
    pub is_confined: bool,
    pub jobs: usize,
    pub budget: Budget,
    pub spinner: &'a Spinner,
}

impl Search<'_> {
    /// Ends with the first fix that passes `test`.
    pub fn run<T>(&self, mut test: impl FnMut(&str) -> Tested<T>) -> io::Result<Searched<T>> {
        let screen = |_| Screen::new(self.program, self.build, self.budget, self.is_confined);
        let mut screens: Vec<Screen<'_>> = (0..self.jobs).map(screen).collect::<io::Result<_>>()?;
        let generated = for_solutions(SEED, &self.build.draft.numbers()).take(CASES - 1);
        let cases = std::iter::once(self.counterexample.clone()).chain(generated);
        let mut cases: Vec<_> = cases.map(|case| Arc::new(TestCase::new(case))).collect();

        // A short game is the cheapest way to fail.
        cases[CASES_IN_FRESH_PROCESSES..].sort_by_key(|test| test.seconds);

        let mut experience = Experience::default();
        let unedited = self.open(&[], &self.modes(None), &mut screens[0], &cases, &experience);
        if unedited.baseline.is_flawless() && !self.budget.is_spent() {
            return Ok(Searched::ControlFailed);
        }
        let modes = self.modes(Some(unedited.mode));
        let mut versions = vec![Version::default()];
        versions[0].opened = Some(unedited);
        let (mut tried, mut texts, mut limit) = (0, HashSet::new(), None);
        for round in 0.. {
            limit = self.limit_reached(&versions);
            let (None, Some(chosen)) = (limit, versions::choose(&versions, round)) else {
                break;
            };
            self.spinner.show(Doing::Fixing(Count(tried)));
            let version = &mut versions[chosen];
            version.rounds += 1;
            let opened = version.opened.get_or_insert_with(|| {
                self.open(&version.steps, &modes, &mut screens[0], &cases, &experience)
            });
            let outcomes = self.try_next(opened, &mut screens, &cases);
            log::info!(
                "round {round}: {} edits of version {chosen}",
                outcomes.len()
            );
            let mut found = Vec::new();
            for (edit, outcome) in outcomes {
                tried += 1;
                let opened = version.opened.as_ref().expect("it has just been opened");
                experience.note(&opened.tree, &edit, &outcome);
                let help = match outcome {
                    Outcome::Broken | Outcome::Harms | Outcome::DoesNotHelp => continue,
                    Outcome::Helps(help) => help,
                    Outcome::PassesAll => match self.confirmed(
                        version,
                        &edit,
                        opened,
                        &mut screens[0],
                        &mut cases,
                        &mut test,
                    ) {
                        Some((fix, kind)) => {
                            return Ok(Searched::Found(
                                fix,
                                version.steps.is_empty().then_some(kind),
                            ));
                        }
                        None => Help {
                            gain: Gain::Mends(Vec::new()),
                            share: 1.0,
                            spoiled: 0,
                            removes_a_fault: true,
                        },
                    },
                };
                found.extend(version.after(chosen, &edit, help));
            }
            // The same edits in another order make the same version.
            found.retain(|version| texts.insert(self.text_after(&version.steps)));
            versions.extend(found);
        }
        let steps = versions::best_steps(&versions)
            .into_iter()
            .map(|version| self.text_after(&version.steps));
        Ok(Searched::NotFound {
            tried,
            limit,
            steps: steps.collect(),
        })
    }

    fn limit_reached(&self, versions: &[Version]) -> Option<Limit> {
        let is_past_likely_edits =
            |unedited: &Opened| unedited.untried.next_cost() > Some(MOST_COST_FOR_A_DRAFT);
        let is_hopeless = versions[0]
            .opened
            .as_ref()
            .is_some_and(is_past_likely_edits)
            && !versions.iter().any(|version| version.mends_a_check);
        self.budget
            .limit_reached()
            .or((self.is_draft && is_hopeless).then_some(Limit::Draft))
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

    fn text_after(&self, steps: &[Vec<Splice>]) -> String {
        steps::applied(&self.build.draft.source.text, steps)
    }

    fn tree_after(&self, steps: &[Vec<Splice>]) -> Tree {
        Tree::parse(self.grammar, self.text_after(steps))
    }

    /// Finds the first of `modes` in which this version fails, and lists its edits.
    fn open(
        &self,
        steps: &[Vec<Splice>],
        modes: &[Mode],
        screen: &mut Screen<'_>,
        cases: &[Arc<TestCase>],
        experience: &Experience,
    ) -> Opened {
        let (tree, no_edit) = (self.tree_after(steps), [Edit::none()]);
        let fails_in = |&mode: &Mode| {
            let mut batch = screen.load(&tree, &no_edit, mode);
            if steps.is_empty() && !self.control.holds_in(&mut batch) {
                return None;
            }
            let is_dear = [Mode::Fresh, Mode::Batched(Flavour::Memcheck)].contains(&mode);
            let rules = if is_dear {
                Vec::new()
            } else {
                rules(self.faults)
            };
            let baseline = Baseline::of(&mut batch, &rules, &affordable(cases, mode));
            (batch.was_tried(0) && !baseline.is_flawless()).then_some((mode, baseline))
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
        if hints.kinds.is_empty() {
            hints.kinds.extend(baseline.usual_edit);
        }
        let mut edits = if baseline.is_flawless() {
            Vec::new()
        } else {
            edits::propose(&tree, &hints, self.budget)
        };
        experience.reorder(&tree, &mut edits);
        let is_apart = |edit: &Edit| {
            mode != Mode::Fresh && !self.budget.is_spent() && screen.is_apart(&tree, edit)
        };
        let untried = Queue::new(self.grammar, mode, &hints, edits, is_apart);
        Opened {
            tree,
            mode,
            baseline,
            untried,
            effects: HashMap::new(),
        }
    }

    /// Deals a round of edits out to the screens, and returns those that were tried, in order.
    ///
    /// The edits after one that passes every case go back into the queue, however far their screen had got.
    fn try_next(
        &self,
        opened: &mut Opened,
        screens: &mut [Screen<'_>],
        cases: &[Arc<TestCase>],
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
        version: &Version,
        edit: &Edit,
        opened: &Opened,
        screen: &mut Screen<'_>,
        cases: &mut Vec<Arc<TestCase>>,
        mut test: impl FnMut(&str) -> Tested<T>,
    ) -> Option<(T, Kind)> {
        let smaller = self.one_word_instead(edit, opened, screen, cases);
        for edit in smaller.iter().chain([edit]) {
            let needed =
                self.without_needless(version.followed_by(edit), screen, opened.mode, cases);
            match test(&self.text_after(&needed)) {
                Tested::Passed(fix) => return Some((fix, edit.kind)),
                Tested::Failed(case) => {
                    cases.extend(case.map(|case| Arc::new(TestCase::new(case))))
                }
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
        cases: &[Arc<TestCase>],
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
        cases: &[Arc<TestCase>],
    ) -> Vec<Vec<Splice>> {
        for dropped in (0..steps.len() - 1).rev() {
            // An edit that a later one builds on can go only with that one.
            let with_later = |later| steps::without(&steps::without(&steps, later)?, dropped);
            let fewer = steps::without(&steps, dropped)
                .or_else(|| (dropped + 1..steps.len()).find_map(with_later));
            let Some(fewer) = fewer else { continue };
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

/// The first cases, and all that a real test has added.
fn affordable(cases: &[Arc<TestCase>], mode: Mode) -> Vec<Arc<TestCase>> {
    let count = match mode {
        Mode::Batched(Flavour::Memcheck) => CASES_UNDER_VALGRIND,
        Mode::Batched(_) => CASES,
        Mode::Fresh => CASES_IN_FRESH_PROCESSES,
    };
    [&cases[..count], &cases[CASES..]].concat()
}
