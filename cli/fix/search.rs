//! Tries edits, the likeliest first, and searches on from those that fix a part of the failures.
//!
//! Nothing here depends on which thread is quicker, so a busy machine tries the same edits in the same order.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use snakediff::Case;
use snakediff::internal::solution_cases;

use super::baseline::{Baseline, CASES_IN_FRESH_PROCESSES, EditOutcome, Gain, Improvement};
use super::edits::{self, EditKind, Hints, SourceEdit};
use super::experience::Experience;
use super::queue::{CandidateQueue, OpenVersion, ProgramVersion, Untried};
use super::screen::{Mode, Screener, TestCase};
use super::{ControlExperiment, FixBudget, StopReason, chain};
use crate::program::{Build, BuildKind, Program};
use crate::spinner::Spinner;
use crate::syntax::{Grammar, Splice, Tree};
use crate::words::{Activity, Count};

/// Two lines seldom have more edits of one word than this, and one batch holds them all.
const MOST_WORDS_TRIED: usize = 100;
/// The cases that a candidate must pass before it is worth a real test. Where a run is dear there are fewer.
const CASES: usize = 300;
const CASES_UNDER_VALGRIND: usize = 30;
/// Any fixed seed will do. The real test uses another.
const SEED: u64 = 17;
/// A program with debug prints is screened only on games of at most this many seconds, and on its counterexample.
const SECONDS_WITH_PRINTS: u32 = 150;

/// What the real test says of a candidate.
pub enum RealTestResult<T> {
    Passed(T),
    /// With the case that it fails, if there is one.
    Failed(Option<Case>),
}

pub enum FixSearchResult<T> {
    /// With the kind of its edit, if it has just one.
    Found(T, Option<EditKind>),
    NotFound {
        tried: u64,
        /// Without one, no edit is left.
        limit: Option<StopReason>,
    },
    /// In no way of running candidates does the unedited program fail as it did in the test.
    ControlFailed,
}

pub struct FixSearch<'a> {
    pub program: &'a Program,
    pub build: &'a Build,
    pub grammar: Grammar,
    pub counterexample: &'a Case,
    pub control: ControlExperiment<'a>,
    pub hints: Hints,
    /// False only under `--unconfined`, on a system that cannot confine the candidates.
    pub is_confined: bool,
    pub jobs: usize,
    pub budget: FixBudget,
    pub spinner: &'a Spinner,
}

impl FixSearch<'_> {
    /// Ends with the first fix that passes `test`.
    pub fn run<T>(
        &self,
        mut test: impl FnMut(&str) -> RealTestResult<T>,
    ) -> io::Result<FixSearchResult<T>> {
        let screen = |_| Screener::new(self.program, self.build, self.budget, self.is_confined);
        let mut screens: Vec<Screener<'_>> =
            (0..self.jobs).map(screen).collect::<io::Result<_>>()?;
        let is_quick = |case: &Case| {
            !self.program.has_debug_prints() || snakediff::solve(case) <= SECONDS_WITH_PRINTS
        };
        let generated = solution_cases(SEED, &self.build.prepared.numbers())
            .filter(is_quick)
            .take(CASES - 1);
        let cases = std::iter::once(self.counterexample.clone()).chain(generated);
        let mut cases: Vec<_> = cases.map(|case| Arc::new(TestCase::new(case))).collect();

        // A short game is the cheapest way to fail.
        cases[CASES_IN_FRESH_PROCESSES..].sort_by_key(|test| test.seconds);

        let mut experience = Experience::default();
        let unedited = self.open(&[], &self.modes(None), &mut screens[0], &cases, &experience);
        if unedited.baseline.is_flawless() && !self.budget.is_spent() {
            return Ok(FixSearchResult::ControlFailed);
        }
        let modes = self.modes(Some(unedited.mode));
        let mut queue = CandidateQueue::new(unedited);
        let (mut tried, mut texts) = (0, HashSet::new());
        while let Some(front) = queue.front().filter(|_| !self.budget.is_spent()) {
            self.spinner.show(Activity::Fixing(Count(tried)));
            let version = &mut queue.versions[front];
            let opened = version.opened.get_or_insert_with(|| {
                self.open(&version.chain, &modes, &mut screens[0], &cases, &experience)
            });
            let outcomes = self.try_next(opened, &mut screens, &cases);
            log::info!("{} edits of version {front}", outcomes.len());
            let mut better = Vec::new();
            for (edit, outcome) in outcomes {
                tried += 1;
                let opened = version.opened.as_ref().expect("it has just been opened");
                experience.note(&opened.tree, &edit, &outcome);
                let help = match outcome {
                    EditOutcome::Harms | EditOutcome::DoesNotHelp => continue,
                    EditOutcome::Helps(help) => help,
                    EditOutcome::PassesAll => {
                        let confirmed = self.confirmed(
                            version,
                            &edit,
                            opened,
                            &mut screens[0],
                            &mut cases,
                            &mut test,
                        );
                        if let Some((fix, kind)) = confirmed {
                            return Ok(FixSearchResult::Found(
                                fix,
                                version.chain.is_empty().then_some(kind),
                            ));
                        }
                        // It has mended all that was known to fail.
                        Improvement {
                            gain: Gain::Mends(Vec::new()),
                            share: 1.0,
                            spoiled: 0,
                        }
                    }
                };
                better.extend(version.after(&edit, help));
            }
            // The same edits in another order make the same version.
            better.retain(|version| texts.insert(self.text_after(&version.chain)));
            queue.versions.extend(better);
        }
        Ok(FixSearchResult::NotFound {
            tried,
            limit: self.budget.limit_reached(),
        })
    }

    /// The ways to run a version, the cheapest first. An edited version runs as on the judge, or in fresh processes,
    /// only if the unedited program had to.
    fn modes(&self, of_unedited: Option<Mode>) -> Vec<Mode> {
        let as_the_judge = Mode::Batched(BuildKind::AsTheJudge);
        let mut modes = match self.grammar {
            Grammar::C => [
                BuildKind::Checked,
                BuildKind::Sanitized,
                BuildKind::Memcheck,
            ]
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

    fn text_after(&self, chain: &[Vec<Splice>]) -> String {
        chain::applied(&self.build.prepared.source.text, chain)
    }

    fn tree_after(&self, chain: &[Vec<Splice>]) -> Tree {
        Tree::parse(self.grammar, self.text_after(chain))
    }

    /// Finds the first of `modes` in which this version fails, and lists its edits.
    fn open(
        &self,
        chain: &[Vec<Splice>],
        modes: &[Mode],
        screen: &mut Screener<'_>,
        cases: &[Arc<TestCase>],
        experience: &Experience,
    ) -> OpenVersion {
        let (tree, no_edit) = (self.tree_after(chain), [SourceEdit::none()]);
        let fails_in = |&mode: &Mode| {
            let mut batch = screen.load(&tree, &no_edit, mode);
            if chain.is_empty() && !self.control.holds_in(&mut batch) {
                return None;
            }
            let is_expensive = [Mode::Fresh, Mode::Batched(BuildKind::Memcheck)].contains(&mode);
            let baseline = Baseline::of(&mut batch, !is_expensive, &affordable(cases, mode));
            (batch.was_tried(0) && !baseline.is_flawless()).then_some((mode, baseline))
        };
        let (mode, baseline) = modes
            .iter()
            .find_map(fails_in)
            .unwrap_or((Mode::Fresh, Baseline::default()));

        // The hints are about the first fault, and an edit has moved its line.
        let mut hints = if chain.is_empty() {
            self.hints.clone()
        } else {
            Hints::default()
        };
        hints.is_uninitialised |= mode == Mode::Batched(BuildKind::Memcheck);
        let mut edits = if baseline.is_flawless() {
            Vec::new()
        } else {
            edits::propose(&tree, &hints, self.budget)
        };
        experience.reorder(&tree, &mut edits);
        let needs_own_build = |edit: &SourceEdit| {
            mode != Mode::Fresh && !self.budget.is_spent() && screen.needs_own_build(&tree, edit)
        };
        let untried = Untried::new(edits, mode.batch_size(self.grammar), needs_own_build);
        OpenVersion {
            tree,
            mode,
            baseline,
            untried,
        }
    }

    /// Deals a round of edits out to the screens, and returns those that were tried, in order.
    ///
    /// The edits after one that passes every case go back into the queue, however far their screen had got.
    fn try_next(
        &self,
        opened: &mut OpenVersion,
        screens: &mut [Screener<'_>],
        cases: &[Arc<TestCase>],
    ) -> Vec<(SourceEdit, EditOutcome)> {
        let (mut edits, jobs) = (opened.untried.take_round(screens.len()), screens.len());
        let cases = affordable(cases, opened.mode);
        let first_to_pass = AtomicUsize::new(usize::MAX);
        let judge_share = |screen: &mut Screener<'_>, job: usize| {
            let share: Vec<SourceEdit> = edits
                .iter()
                .skip(job)
                .step_by(jobs)
                .map(|(_, edit)| edit.clone())
                .collect();
            let mut batch = screen.load(&opened.tree, &share, opened.mode);
            let (mut baseline, mut outcomes) = (opened.baseline.clone(), Vec::new());
            for number in 0..share.len() {
                let place = job + number * jobs;
                if place > first_to_pass.load(Relaxed) {
                    break;
                }
                let outcome = baseline.judge(&mut batch, number, &cases);
                if matches!(outcome, EditOutcome::PassesAll) {
                    first_to_pass.fetch_min(place, Relaxed);
                }
                if batch.was_tried(number) {
                    outcomes.push((place, outcome));
                }
            }
            outcomes
        };
        let mut outcomes: Vec<(usize, EditOutcome)> = std::thread::scope(|scope| {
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
            .map(|(place, outcome)| (edits[place].1.clone(), outcome))
            .collect()
    }

    /// Puts an edit that passed every case to the real test. A case that it fails there is added to them.
    fn confirmed<T>(
        &self,
        version: &ProgramVersion,
        edit: &SourceEdit,
        opened: &OpenVersion,
        screen: &mut Screener<'_>,
        cases: &mut Vec<Arc<TestCase>>,
        mut test: impl FnMut(&str) -> RealTestResult<T>,
    ) -> Option<(T, EditKind)> {
        let smaller = self.one_word_instead(edit, opened, screen, cases);
        for edit in smaller.iter().chain([edit]) {
            let needed =
                self.without_needless(version.followed_by(edit), screen, opened.mode, cases);
            match test(&self.text_after(&needed)) {
                RealTestResult::Passed(fix) => return Some((fix, edit.kind)),
                RealTestResult::Failed(case) => {
                    cases.extend(case.map(|case| Arc::new(TestCase::new(case))))
                }
            }
        }
        None
    }

    /// Added code can make up for a wrong word on its line or the one above. Changing that word is the better fix.
    fn one_word_instead(
        &self,
        added: &SourceEdit,
        opened: &OpenVersion,
        screen: &mut Screener<'_>,
        cases: &[Arc<TestCase>],
    ) -> Option<SourceEdit> {
        if !matches!(added.kind, EditKind::Guard | EditKind::Insertion) {
            return None;
        }
        let line_of = |edit: &SourceEdit| opened.tree.line_at(edit.splices[0].span.start);
        let is_word = |edit: &&SourceEdit| {
            edit.splices.len() == 1
                && matches!(
                    edit.kind,
                    EditKind::Operator | EditKind::Name | EditKind::Constant
                )
        };
        let is_near =
            |edit: &&SourceEdit| (line_of(edit)..=line_of(edit) + 1).contains(&line_of(added));
        let near = opened
            .untried
            .sharing_a_build()
            .filter(is_word)
            .filter(is_near);
        let mut near: Vec<SourceEdit> = near.take(MOST_WORDS_TRIED).cloned().collect();
        let mut batch = screen.load(&opened.tree, &near, opened.mode);
        let cases = affordable(cases, opened.mode);
        let number =
            (0..near.len()).find(|&number| cases.iter().all(|test| batch.passes(number, test)))?;
        Some(near.swap_remove(number))
    }

    /// Drops each edit that the others can do without.
    fn without_needless(
        &self,
        mut chain: Vec<Vec<Splice>>,
        screen: &mut Screener<'_>,
        mode: Mode,
        cases: &[Arc<TestCase>],
    ) -> Vec<Vec<Splice>> {
        for dropped in (0..chain.len() - 1).rev() {
            // An edit that a later one builds on can go only with that one.
            let with_later = |later| chain::without(&chain::without(&chain, later)?, dropped);
            let fewer = chain::without(&chain, dropped)
                .or_else(|| (dropped + 1..chain.len()).find_map(with_later));
            let Some(fewer) = fewer else { continue };
            let (tree, no_edit) = (self.tree_after(&fewer), [SourceEdit::none()]);
            let mut batch = screen.load(&tree, &no_edit, mode);
            if affordable(cases, mode)
                .iter()
                .all(|test| batch.passes(0, test))
            {
                chain = fewer;
            }
        }
        chain
    }
}

/// The first cases, and all that a real test has added.
fn affordable(cases: &[Arc<TestCase>], mode: Mode) -> Vec<Arc<TestCase>> {
    let count = match mode {
        Mode::Batched(BuildKind::Memcheck) => CASES_UNDER_VALGRIND,
        Mode::Batched(_) => CASES,
        Mode::Fresh => CASES_IN_FRESH_PROCESSES,
    };
    [&cases[..count], &cases[CASES..]].concat()
}
