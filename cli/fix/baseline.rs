//! Decides, in as few runs as can be, whether an edit mends all, some or none of a program's failures.

use std::sync::Arc;

use super::screen::{CandidateBatch, PlayResult, TestCase};
use crate::rules::{self, RULES};

/// How many failing cases, and how many passing ones, stand for all of them.
const SAMPLE: usize = 24;
/// The counterexample and the gauntlet, which are enough where each needs a process.
pub const CASES_IN_FRESH_PROCESSES: usize = 61;
/// A partial fix may spoil a few cases that passed by luck, or that another fault hid.
const MOST_SPOILED: usize = 2;
/// A route of a rule counts as much as this many cases of a sample.
const WEIGHT_OF_A_ROUTE: usize = 4;

/// With this many broken routes, an edit is also followed if it goes this share of the way to the right answers.
const MANY_FAILING: usize = 8;
const LEAST_NEARING: f64 = 0.15;
/// A wrong answer that comes nearer is weaker evidence than one that is mended, so it counts for only this much.
const WORTH_OF_NEARING: f64 = 0.25;
/// A game of this many seconds is dear. It is played only by a candidate that has mended the shorter ones.
const LONG_GAME: u32 = 200;
/// Almost any candidate passes a game shorter than this, so such a game guards nothing.
const TRIVIAL_GAME: u32 = 6;

/// The games of one route of a rule, or one case of a sample.
#[derive(Clone)]
struct GameGroup {
    games: Vec<Arc<TestCase>>,
    is_route: bool,
}

impl GameGroup {
    fn passes(&self, batch: &mut CandidateBatch<'_, '_>, number: usize) -> bool {
        self.games.iter().all(|test| batch.passes(number, test))
    }

    fn weight(&self) -> usize {
        if self.is_route { WEIGHT_OF_A_ROUTE } else { 1 }
    }
}

/// How the program does before the edit.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The routes, simplest first, and then the sample, shortest first.
    failing: Vec<GameGroup>,
    /// The check that a candidate has most recently broken comes first.
    passing: Vec<GameGroup>,
    /// The total nearness of the answers to the probes before the edit, if so many routes fail that faults may hide each other.
    nearness: Option<f64>,
}

pub enum EditOutcome {
    /// It breaks what worked, does not build, or does not end.
    Harms,
    DoesNotHelp,
    Helps(Improvement),
    PassesAll,
}

pub struct Improvement {
    pub gain: Gain,
    /// How much of the way to a pass that is.
    pub share: f64,
    /// How many checks it breaks.
    pub spoiled: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Gain {
    /// Which of the failing checks it mends.
    Mends(Vec<bool>),
    /// It mends none, but these answers to the probes are nearer to the right ones.
    Nears(Vec<PlayResult>),
}

impl Baseline {
    /// `batch` holds the program alone. Where a run is dear, the caller may leave the rules out.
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
            let games = baseline.probes().map(|check| &check.games[0]);
            baseline.nearness = Some(games.map(|test| batch.play(0, test).nearness(test)).sum());
        }
        baseline
    }

    pub fn is_flawless(&self) -> bool {
        self.failing.is_empty()
    }

    pub fn judge(
        &mut self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> EditOutcome {
        let outcome = if self.is_plainly_harmed(batch, number) {
            EditOutcome::Harms
        } else if let Some(answers) = self.answers_if_none_is_mended(batch, number) {
            self.by_nearness(answers)
        } else {
            return self.by_all_checks(batch, number, cases);
        };
        if batch.is_broken(number) {
            EditOutcome::Harms
        } else {
            outcome
        }
    }

    /// The answers to the first game of each probe. `None` if the edit mends a probe.
    fn answers_if_none_is_mended(
        &self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
    ) -> Option<Vec<PlayResult>> {
        let mut answers = Vec::new();
        for check in self.probes() {
            let first = batch.play(number, &check.games[0]);
            let mut others = check.games[1..].iter();
            if first == PlayResult::Right && others.all(|test| batch.passes(number, test)) {
                return None;
            }
            answers.push(first);
        }
        Some(answers)
    }

    /// Where each of two faults spoils every game, the cure of one shows only in better wrong answers.
    fn by_nearness(&self, answers: Vec<PlayResult>) -> EditOutcome {
        let Some(before) = self.nearness else {
            return EditOutcome::DoesNotHelp;
        };
        let games = answers.iter().zip(self.probes());
        let after: f64 = games
            .map(|(answer, check)| answer.nearness(&check.games[0]))
            .sum();
        let share = (after - before) / (answers.len() as f64 - before);
        if share < LEAST_NEARING {
            return EditOutcome::DoesNotHelp;
        }
        EditOutcome::Helps(Improvement {
            gain: Gain::Nears(answers),
            share: WORTH_OF_NEARING * share,
            spoiled: 0,
        })
    }

    fn by_all_checks(
        &mut self,
        batch: &mut CandidateBatch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> EditOutcome {
        let (mut mended, mut gain, mut routes) = (Vec::new(), 0, 0);
        for check in &self.failing {
            let is_worth_a_run = check.games[0].seconds < LONG_GAME || !mended.contains(&false);
            let is_mended = is_worth_a_run && check.passes(batch, number);
            if is_mended {
                gain += check.weight();
                routes += usize::from(check.is_route);
            }
            mended.push(is_mended);
        }
        let mut spoiled = 0;
        for at in 0..self.passing.len() {
            if !self.passing[at].passes(batch, number) {
                spoiled += 1;
                gain = gain.saturating_sub(1 + self.passing[at].weight());
                self.passing[..=at].rotate_right(1);
                if gain == 0 || spoiled > MOST_SPOILED + routes {
                    return EditOutcome::Harms;
                }
            }
        }
        let count = if batch.has_left_its_batch(number) {
            CASES_IN_FRESH_PROCESSES
        } else {
            cases.len()
        };
        let is_flawless = spoiled == 0 && !mended.contains(&false);
        if is_flawless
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
            gain: Gain::Mends(mended),
            share,
            spoiled,
        })
    }

    /// Most edits break the first games that they are given. A case of the sample may have passed by luck, and is left for later.
    fn is_plainly_harmed(&self, batch: &mut CandidateBatch<'_, '_>, number: usize) -> bool {
        let routes = || self.passing.iter().filter(|check| check.is_route);
        for check in routes().take(MOST_SPOILED + 1) {
            match batch.play(number, &check.games[0]) {
                PlayResult::Right => return false,
                PlayResult::Crashed => return true,
                PlayResult::Wrong(_) => {}
            }
        }
        routes().count() > MOST_SPOILED
    }

    fn failing_routes(&self) -> usize {
        self.failing.partition_point(|check| check.is_route)
    }

    /// The probes are a few failing checks, of which a helpful edit mends one. The simplest may need two faults mended, so others get a chance too.
    fn probes(&self) -> impl Iterator<Item = &GameGroup> {
        let routes = self.failing_routes();
        let mut places = match routes {
            0 => vec![0, self.failing.len() / 3],
            _ => vec![0, 1, routes / 2, routes - 1, routes],
        };
        places.sort_unstable();
        places.dedup();
        let checks = places
            .into_iter()
            .filter_map(|place| self.failing.get(place));
        checks
            .enumerate()
            .filter(|(at, check)| *at == 0 || check.games[0].seconds < LONG_GAME)
            .map(|(_, check)| check)
    }
}
