//! Decides, in as few runs as possible, whether an edit fixes all, some or none of a version's failures.
//!
//! When `search` opens a version, [`Baseline::of`] records which groups of games it passes and fails. A *group* is
//! either the games of one route of a rule (see `rules`), or one generated case. [`Baseline::judge`] then compares each
//! candidate with that record. Nearly every edit is useless, so it first plays a few passing groups, and a few failing
//! ones that are called the *indicators*. Only a candidate that fixes an indicator plays all the groups.

use std::sync::Arc;

use super::screen::{CandidateBatch, PlayResult, TestCase};
use crate::rules::{self, RULES};

/// The baseline keeps this many failing generated cases, and as many passing ones, as a sample of them all.
const SAMPLE: usize = 24;
/// How many cases a candidate plays if each needs a fresh process: the counterexample and the gauntlet.
pub const CASES_IN_FRESH_PROCESSES: usize = 61;
/// How many passing groups a helpful edit may break. A group may have passed by luck, or because two faults cancelled out.
const MAX_BROKEN: usize = 2;
/// A route of a rule counts as much as this many cases of a sample.
const WEIGHT_OF_A_ROUTE: usize = 4;

/// If at least this many routes fail, faults may be hiding each other, and edits are also judged by nearness.
const MANY_FAILING: usize = 8;
/// An edit that fixes nothing is followed up if its answers go this share of the way to the right ones.
const MIN_NEARNESS_GAINED: f64 = 0.15;
/// A wrong answer that comes nearer is weaker evidence than one that becomes right, so it counts for only this much.
const WEIGHT_OF_NEARNESS: f64 = 0.25;
/// A game of this many seconds is slow to play. Only a candidate that has fixed the shorter games plays it.
const LONG_GAME: u32 = 200;
/// Almost any candidate passes a game shorter than this, so such a game cannot show that an edit does harm.
const TRIVIAL_GAME: u32 = 6;

/// Games that pass or fail as one: those of one route of a rule, or a single generated case.
#[derive(Clone)]
struct GameGroup {
    games: Vec<Arc<TestCase>>,
    is_route: bool,
}

impl GameGroup {
    /// Whether candidate `number` of `batch` gets every game of this group right.
    fn passes(&self, batch: &mut CandidateBatch<'_, '_>, number: usize) -> bool {
        self.games.iter().all(|test| batch.passes(number, test))
    }

    fn weight(&self) -> usize {
        if self.is_route { WEIGHT_OF_A_ROUTE } else { 1 }
    }
}

/// Which groups of games a version passes and fails, before any further edit.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The routes, simplest first, and then the sample, shortest first.
    failing: Vec<GameGroup>,
    /// The group that a candidate has most recently broken comes first, since the next candidate is likely to break it too.
    passing: Vec<GameGroup>,
    /// How near this version's answers to the indicators are to the right ones, added up. `None` unless
    /// [`MANY_FAILING`] routes fail.
    nearness: Option<f64>,
}

/// What an edit does to a version.
pub enum EditOutcome {
    /// The candidate breaks what worked, does not build, or does not end.
    Harms,
    DoesNotHelp,
    Helps(Improvement),
    PassesAll,
}

/// How much an edit helps, when it does not fix everything.
pub struct Improvement {
    pub gain: Gain,
    /// The share of the failures that the edit fixes, from 0 to 1.
    pub share: f64,
    /// How many passing groups the edit breaks.
    pub broken: usize,
}

/// What exactly an edit improves. `queue` compares these to find edits with the same effect.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Gain {
    /// For each failing group, whether the edit fixes it.
    Fixes(Vec<bool>),
    /// The edit fixes no group, but gives these answers to the indicators, which are nearer to the right ones.
    ComesNearer(Vec<PlayResult>),
}

impl Baseline {
    /// Plays a version, which must be the only candidate in `batch`, on `cases`. If `plays_rules` is true, it first plays
    /// the rules' games; the caller leaves those out where a run is slow.
    pub fn of(
        batch: &mut CandidateBatch<'_, '_>,
        plays_rules: bool,
        cases: &[Arc<TestCase>],
    ) -> Self {
        let mut baseline = Self::default();
        for route in RULES
            .iter()
            .flat_map(|rule| rule.routes)
            .filter(|_| plays_rules)
        {
            // A program that sees bites everywhere gets a real one right by luck, but not the same game without apples.
            let without_apples = route
                .contains('*')
                .then(|| rules::games(&route.replace('*', "")).remove(0));
            let games = rules::games(route)
                .into_iter()
                .chain(without_apples)
                .map(|game| Arc::new(TestCase::new(game)));
            let (passed, failed): (Vec<_>, Vec<_>) = games.partition(|test| batch.passes(0, test));
            if !failed.is_empty() {
                baseline.failing.push(GameGroup {
                    games: [failed, passed].concat(),
                    is_route: true,
                });
            } else if !passed.is_empty() {
                baseline.passing.insert(
                    0,
                    GameGroup {
                        games: passed,
                        is_route: true,
                    },
                );
            }
        }
        let (mut failing, mut passing) = (Vec::new(), Vec::new());
        for test in cases {
            if failing.len() == SAMPLE {
                break;
            } else if !batch.passes(0, test) {
                failing.push(test);
            } else if (TRIVIAL_GAME..LONG_GAME).contains(&test.seconds) && passing.len() < SAMPLE {
                passing.push(test);
            }
        }
        failing.sort_by_key(|test| test.seconds);
        let alone = |test: &Arc<TestCase>| GameGroup {
            games: vec![Arc::clone(test)],
            is_route: false,
        };
        baseline.failing.extend(failing.into_iter().map(alone));
        baseline.passing.extend(passing.into_iter().map(alone));
        if baseline.failing_routes() >= MANY_FAILING {
            let games = baseline.indicators().map(|group| &group.games[0]);
            baseline.nearness = Some(games.map(|test| batch.play(0, test).nearness(test)).sum());
        }
        baseline
    }

    pub fn passes_all(&self) -> bool {
        self.failing.is_empty()
    }

    /// Compares candidate `number` of `batch` with this baseline. A candidate that passes every group also plays `cases`.
    pub fn judge(
        &mut self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> EditOutcome {
        let outcome = if self.is_plainly_harmed(batch, number) {
            EditOutcome::Harms
        } else if let Some(answers) = self.answers_if_none_is_fixed(batch, number) {
            self.by_nearness(answers)
        } else {
            return self.by_all_groups(batch, number, cases);
        };
        if batch.is_broken(number) {
            EditOutcome::Harms
        } else {
            outcome
        }
    }

    /// Plays the indicators, and returns the candidate's answer to the first game of each. Returns `None` as soon as the
    /// candidate passes one.
    fn answers_if_none_is_fixed(
        &self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
    ) -> Option<Vec<PlayResult>> {
        let mut answers = Vec::new();
        for group in self.indicators() {
            let first = batch.play(number, &group.games[0]);
            let mut others = group.games[1..].iter();
            if first == PlayResult::Right && others.all(|test| batch.passes(number, test)) {
                return None;
            }
            answers.push(first);
        }
        Some(answers)
    }

    /// Judges an edit that fixes no indicator by whether its wrong `answers` are nearer to the right ones. If each of two
    /// faults breaks every game, that is the only sign that one of them has been fixed.
    fn by_nearness(&self, answers: Vec<PlayResult>) -> EditOutcome {
        let Some(before) = self.nearness else {
            return EditOutcome::DoesNotHelp;
        };
        let games = answers.iter().zip(self.indicators());
        let after: f64 = games
            .map(|(answer, group)| answer.nearness(&group.games[0]))
            .sum();
        let share = (after - before) / (answers.len() as f64 - before);
        if share < MIN_NEARNESS_GAINED {
            return EditOutcome::DoesNotHelp;
        }
        EditOutcome::Helps(Improvement {
            gain: Gain::ComesNearer(answers),
            share: WEIGHT_OF_NEARNESS * share,
            broken: 0,
        })
    }

    /// Judges an edit that fixes an indicator, by playing every group and weighing what it fixes against what it breaks.
    fn by_all_groups(
        &mut self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> EditOutcome {
        let (mut fixed, mut gain, mut routes) = (Vec::new(), 0, 0);
        for group in &self.failing {
            let is_worth_a_run = group.games[0].seconds < LONG_GAME || !fixed.contains(&false);
            let is_fixed = is_worth_a_run && group.passes(batch, number);
            if is_fixed {
                gain += group.weight();
                routes += usize::from(group.is_route);
            }
            fixed.push(is_fixed);
        }
        let mut broken = 0;
        for at in 0..self.passing.len() {
            if !self.passing[at].passes(batch, number) {
                broken += 1;
                gain = gain.saturating_sub(1 + self.passing[at].weight());
                self.passing[..=at].rotate_right(1);
                if gain == 0 || broken > MAX_BROKEN + routes {
                    return EditOutcome::Harms;
                }
            }
        }
        let count = if batch.needs_fresh_process(number) {
            CASES_IN_FRESH_PROCESSES
        } else {
            cases.len()
        };
        let passes_all = broken == 0 && !fixed.contains(&false);
        if passes_all
            && cases
                .iter()
                .take(count)
                .all(|test| batch.passes(number, test))
        {
            return EditOutcome::PassesAll;
        }
        let share =
            gain as f64 / (self.failing.iter().map(GameGroup::weight).sum::<usize>() + 1) as f64;
        EditOutcome::Helps(Improvement {
            gain: Gain::Fixes(fixed),
            share,
            broken,
        })
    }

    /// Whether the candidate crashes on, or gets wrong, the first few routes that passed before. Most edits are rejected
    /// here. The generated cases are not used for this, since one of those may have passed by luck.
    fn is_plainly_harmed(&self, batch: &mut CandidateBatch<'_, '_>, number: usize) -> bool {
        let routes = || self.passing.iter().filter(|group| group.is_route);
        for group in routes().take(MAX_BROKEN + 1) {
            match batch.play(number, &group.games[0]) {
                PlayResult::Right => return false,
                PlayResult::Crashed => return true,
                PlayResult::Wrong(_) => {}
            }
        }
        routes().count() > MAX_BROKEN
    }

    fn failing_routes(&self) -> usize {
        self.failing.partition_point(|group| group.is_route)
    }

    /// Selects the indicators: a few failing groups, of which a helpful edit is expected to fix at least one. They are
    /// spread over the list, since even the simplest group may need two faults to be fixed.
    fn indicators(&self) -> impl Iterator<Item = &GameGroup> {
        let routes = self.failing_routes();
        let mut places = match routes {
            0 => vec![0, self.failing.len() / 3],
            _ => vec![0, 1, routes / 2, routes - 1, routes],
        };
        places.sort_unstable();
        places.dedup();
        let groups = places
            .into_iter()
            .filter_map(|place| self.failing.get(place));
        groups
            .enumerate()
            .filter(|(at, group)| *at == 0 || group.games[0].seconds < LONG_GAME)
            .map(|(_, group)| group)
    }
}
