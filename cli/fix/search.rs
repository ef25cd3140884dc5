//! The main loop of the search for a fix. It takes a round of candidates from the queue, and screens them on several
//! threads. A candidate that passes every case goes to the real test. One that fixes only some of the failures becomes
//! a new version, which is edited in its turn.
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

/// How many edits `one_word_instead` tries. Two lines seldom have more, and one batch holds them all.
const MAX_WORDS_TRIED: usize = 100;
/// How many cases a candidate must pass before it gets the real test. [`affordable`] lowers this where a run is slow.
const CASES: usize = 300;
const CASES_UNDER_VALGRIND: usize = 30;
/// The seed of those cases. Any fixed seed will do, as long as the real test uses another.
const SEED: u64 = 17;
/// A program with debug prints is screened only on games of at most this many seconds, and on its counterexample.
const SECONDS_WITH_PRINTS: u32 = 150;

/// What the real test says of a candidate.
pub enum RealTestResult<T> {
    Passed(T),
    /// Holds the case that the candidate fails, if the test found one.
    Failed(Option<Case>),
}

/// How a search for a fix ended. `T` is what the real test returns for a candidate that passes.
pub enum FixSearchResult<T> {
    /// The fix, and the kind of its edit. The kind is `None` if the fix has several edits.
    Found(T, Option<EditKind>),
    NotFound {
        /// How many candidates were tried.
        tried: u64,
        /// What stopped the search. `None` if it tried every edit.
        limit: Option<StopReason>,
    },
    /// No edit was tried, because the unedited program does not fail as it did in the test when it is run as a candidate.
    ControlFailed,
}

/// The inputs of one search for a fix.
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
    /// Searches until a candidate passes `test`, the real test, which is given the candidate's source.
    pub fn run<T>(
        &self,
        mut test: impl FnMut(&str) -> RealTestResult<T>,
    ) -> io::Result<FixSearchResult<T>> {
        let screener = |_| Screener::new(self.program, self.build, self.budget, self.is_confined);
        let mut screeners: Vec<Screener<'_>> =
            (0..self.jobs).map(screener).collect::<io::Result<_>>()?;
        let is_quick = |case: &Case| {
            !self.program.has_debug_prints() || snakediff::solve(case) <= SECONDS_WITH_PRINTS
        };
        let generated = solution_cases(SEED, &self.build.prepared.numbers())
            .filter(is_quick)
            .take(CASES - 1);
        let cases = std::iter::once(self.counterexample.clone()).chain(generated);
        let mut cases: Vec<_> = cases.map(|case| Arc::new(TestCase::new(case))).collect();

        // Short games go first, so that a wrong candidate is rejected cheaply.
        cases[CASES_IN_FRESH_PROCESSES..].sort_by_key(|test| test.seconds);

        let mut experience = Experience::default();
        let unedited = self.open(
            &[],
            &self.modes(None),
            &mut screeners[0],
            &cases,
            &experience,
        );
        if unedited.baseline.passes_all() && !self.budget.is_spent() {
            return Ok(FixSearchResult::ControlFailed);
        }
        let modes = self.modes(Some(unedited.mode));
        let mut queue = CandidateQueue::new(unedited);
        let (mut tried, mut texts) = (0, HashSet::new());
        while let Some(front) = queue.front().filter(|_| !self.budget.is_spent()) {
            self.spinner.show(Activity::Fixing(Count(tried)));
            let version = &mut queue.versions[front];
            let opened = version.opened.get_or_insert_with(|| {
                self.open(
                    &version.chain,
                    &modes,
                    &mut screeners[0],
                    &cases,
                    &experience,
                )
            });
            let outcomes = self.try_next(opened, &mut screeners, &cases);
            log::info!("{} edits of version {front}", outcomes.len());
            let mut better = Vec::new();
            for (edit, outcome) in outcomes {
                tried += 1;
                let opened = version.opened.as_ref().expect("it has just been opened");
                experience.note(&opened.tree, &edit, &outcome);
                let improvement = match outcome {
                    EditOutcome::Harms | EditOutcome::DoesNotHelp => continue,
                    EditOutcome::Helps(improvement) => improvement,
                    EditOutcome::PassesAll => {
                        let confirmed = self.confirmed(
                            version,
                            &edit,
                            opened,
                            &mut screeners[0],
                            &mut cases,
                            &mut test,
                        );
                        if let Some((fix, kind)) = confirmed {
                            return Ok(FixSearchResult::Found(
                                fix,
                                version.chain.is_empty().then_some(kind),
                            ));
                        }
                        // The candidate failed only the real test, so it fixes every failure that was known before.
                        Improvement {
                            gain: Gain::Fixes(Vec::new()),
                            share: 1.0,
                            broken: 0,
                        }
                    }
                };
                better.extend(version.after(&edit, improvement));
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

    /// Lists the ways in which to look for a version's failure, in the order to try them.
    ///
    /// `of_unedited` is the mode that showed the unedited program's failure, or `None` while that is being looked for. An
    /// edited C or C++ version is first run with checks for undefined behaviour. An edited version runs as on the judge,
    /// or in fresh processes, only if the unedited program had to.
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

    /// The source with the edits of `chain` applied.
    fn text_after(&self, chain: &[Vec<Splice>]) -> String {
        chain::applied(&self.build.prepared.source.text, chain)
    }

    fn tree_after(&self, chain: &[Vec<Splice>]) -> Tree {
        Tree::parse(self.grammar, self.text_after(chain))
    }

    /// Runs the version that `chain` makes, finds the first of `modes` in which it fails, and lists its edits.
    fn open(
        &self,
        chain: &[Vec<Splice>],
        modes: &[Mode],
        screener: &mut Screener<'_>,
        cases: &[Arc<TestCase>],
        experience: &Experience,
    ) -> OpenVersion {
        let (tree, no_edit) = (self.tree_after(chain), [SourceEdit::none()]);
        let fails_in = |&mode: &Mode| {
            let mut batch = screener.load(&tree, &no_edit, mode);
            if chain.is_empty() && !self.control.holds_in(&mut batch) {
                return None;
            }
            let is_expensive = [Mode::Fresh, Mode::Batched(BuildKind::Memcheck)].contains(&mode);
            let baseline = Baseline::of(&mut batch, !is_expensive, &affordable(cases, mode));
            (batch.was_tried(0) && !baseline.passes_all()).then_some((mode, baseline))
        };
        let (mode, baseline) = modes
            .iter()
            .find_map(fails_in)
            .unwrap_or((Mode::Fresh, Baseline::default()));

        // The hints describe the unedited program, and no longer hold after an edit.
        let mut hints = if chain.is_empty() {
            self.hints.clone()
        } else {
            Hints::default()
        };
        hints.is_uninitialised |= mode == Mode::Batched(BuildKind::Memcheck);
        let mut edits = if baseline.passes_all() {
            Vec::new()
        } else {
            edits::propose(&tree, &hints, self.budget)
        };
        experience.reorder(&tree, &mut edits);
        let needs_own_build = |edit: &SourceEdit| {
            mode != Mode::Fresh && !self.budget.is_spent() && screener.needs_own_build(&tree, edit)
        };
        let untried = Untried::new(edits, mode.batch_size(self.grammar), needs_own_build);
        OpenVersion {
            tree,
            mode,
            baseline,
            untried,
        }
    }

    /// Divides the next round of a version's edits among the screeners. Returns the edits that were tried, in order.
    ///
    /// If an edit passes every case, all later edits go back into the queue, even those that another thread has already
    /// tried. That keeps the result independent of timing.
    fn try_next(
        &self,
        opened: &mut OpenVersion,
        screeners: &mut [Screener<'_>],
        cases: &[Arc<TestCase>],
    ) -> Vec<(SourceEdit, EditOutcome)> {
        let (mut edits, jobs) = (opened.untried.take_round(screeners.len()), screeners.len());
        let cases = affordable(cases, opened.mode);
        let first_to_pass = AtomicUsize::new(usize::MAX);
        let judge_share = |screener: &mut Screener<'_>, job: usize| {
            let share: Vec<SourceEdit> = edits
                .iter()
                .skip(job)
                .step_by(jobs)
                .map(|(_, edit)| edit.clone())
                .collect();
            let mut batch = screener.load(&opened.tree, &share, opened.mode);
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
            let start = |(job, screener)| scope.spawn(move || judge_share(screener, job));
            let threads: Vec<_> = screeners.iter_mut().enumerate().map(start).collect();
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

    /// Simplifies a candidate that has passed all of `cases`, and gives it the real test. If it fails there, the failing
    /// case is added to `cases`.
    fn confirmed<T>(
        &self,
        version: &ProgramVersion,
        edit: &SourceEdit,
        opened: &OpenVersion,
        screener: &mut Screener<'_>,
        cases: &mut Vec<Arc<TestCase>>,
        mut test: impl FnMut(&str) -> RealTestResult<T>,
    ) -> Option<(T, EditKind)> {
        let smaller = self.one_word_instead(edit, opened, screener, cases);
        for edit in smaller.iter().chain([edit]) {
            let needed =
                self.without_needless(version.followed_by(edit), screener, opened.mode, cases);
            match test(&self.text_after(&needed)) {
                RealTestResult::Passed(fix) => return Some((fix, edit.kind)),
                RealTestResult::Failed(case) => {
                    cases.extend(case.map(|case| Arc::new(TestCase::new(case))))
                }
            }
        }
        None
    }

    /// Looks for a one-word edit that passes too, on the line of the `added` code or the line above.
    ///
    /// Added code can make up for a wrong operator, name or constant beside it. Changing that word is the better fix.
    fn one_word_instead(
        &self,
        added: &SourceEdit,
        opened: &OpenVersion,
        screener: &mut Screener<'_>,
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
        let mut near: Vec<SourceEdit> = near.take(MAX_WORDS_TRIED).cloned().collect();
        let mut batch = screener.load(&opened.tree, &near, opened.mode);
        let cases = affordable(cases, opened.mode);
        let number =
            (0..near.len()).find(|&number| cases.iter().all(|test| batch.passes(number, test)))?;
        Some(near.swap_remove(number))
    }

    /// Removes from `chain` each edit without which the program still passes `cases`.
    fn without_needless(
        &self,
        mut chain: Vec<Vec<Splice>>,
        screener: &mut Screener<'_>,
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
            let mut batch = screener.load(&tree, &no_edit, mode);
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

/// Selects as many of the generated cases as `mode` can afford to run, and every case that a real test has added.
fn affordable(cases: &[Arc<TestCase>], mode: Mode) -> Vec<Arc<TestCase>> {
    let count = match mode {
        Mode::Batched(BuildKind::Memcheck) => CASES_UNDER_VALGRIND,
        Mode::Batched(_) => CASES,
        Mode::Fresh => CASES_IN_FRESH_PROCESSES,
    };
    [&cases[..count], &cases[CASES..]].concat()
}
