//! Decides, in as few runs as can be, whether an edit mends all, some or none of a program's failures.

use std::sync::Arc;

use super::edits::Kind;
use super::rules::Rule;
use super::screen::{Batch, Played, TestCase};

/// How many failing cases, and how many passing ones, stand for all of them.
const SAMPLE: usize = 24;
/// The counterexample and the gauntlet, which are enough where each needs a process.
pub const CASES_IN_FRESH_PROCESSES: usize = 61;
/// A partial fix may spoil a few cases that passed by luck, or that another fault hid.
const MOST_SPOILED: usize = 2;
/// A rule counts as much as this many cases of a sample.
const WEIGHT_OF_A_RULE: usize = 4;

/// With fewer passing checks, an edit can mend one rule by breaking a program that shows no more harm.
const FEW_PASSING: usize = 6;
/// With this many broken rules, an edit is also followed if it goes this share of the way to the right answers.
const MANY_FAILING: usize = 8;
const LEAST_NEARING: f64 = 0.15;

/// The games of one rule, or one case of a sample.
#[derive(Clone)]
struct Check {
    games: Vec<Arc<TestCase>>,
    is_rule: bool,
}

impl Check {
    fn passes(&self, batch: &mut Batch<'_, '_>, number: usize) -> bool {
        self.games.iter().all(|test| batch.passes(number, test))
    }

    fn weight(&self) -> usize {
        if self.is_rule { WEIGHT_OF_A_RULE } else { 1 }
    }
}

/// How the program does before the edit.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The rules, simplest first, and then the sample, shortest first.
    failing: Vec<Check>,
    /// Those that have dropped a candidate come first.
    passing: Vec<Check>,
    /// What the simplest rule that it breaks most often asks for.
    pub usual_edit: Option<Kind>,
    /// The sum over the first games of the telling checks, if so many rules fail that faults may hide each other.
    nearness: Option<f64>,
}

pub enum Outcome {
    /// It does not build, or does not end.
    Broken,
    /// It breaks what worked.
    Harms,
    DoesNotHelp,
    Helps(Help),
    PassesAll,
}

pub struct Help {
    pub gain: Gain,
    /// How much of the way to a pass that is.
    pub share: f64,
    /// How many checks it breaks.
    pub spoiled: usize,
    /// It mends much of what failed, or all the games of a rule. Moving a limit by one does neither.
    pub removes_a_fault: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Gain {
    /// Which of the failing checks it mends.
    Mends(Vec<bool>),
    /// It mends none, but these answers to the telling games are nearer to the right ones.
    Nears(Vec<Played>),
}

impl Baseline {
    /// `batch` holds the program alone.
    pub fn of(batch: &mut Batch<'_, '_>, rules: &[Rule], cases: &[Arc<TestCase>]) -> Self {
        let mut baseline = Self::default();
        for rule in rules {
            let games = rule
                .games
                .iter()
                .map(|game| Arc::new(TestCase::new(game.clone())));
            let (passed, failed): (Vec<_>, Vec<_>) = games.partition(|test| batch.passes(0, test));
            if !failed.is_empty() {
                baseline.usual_edit = baseline.usual_edit.or(rule.usual_edit);
                baseline.failing.push(Check {
                    games: [failed, passed].concat(),
                    is_rule: true,
                });
            } else if !passed.is_empty() {
                baseline.passing.insert(
                    0,
                    Check {
                        games: passed,
                        is_rule: true,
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
            } else if (6..200).contains(&test.seconds) && passing.len() < SAMPLE {
                passing.push(test);
            }
        }
        failing.sort_by_key(|test| test.seconds);
        let alone = |test: &Arc<TestCase>| Check {
            games: vec![Arc::clone(test)],
            is_rule: false,
        };
        baseline.failing.extend(failing.into_iter().map(alone));
        baseline.passing.extend(passing.into_iter().map(alone));
        if baseline.failing_rules() >= MANY_FAILING {
            let games = baseline.telling().map(|check| &check.games[0]);
            baseline.nearness = Some(games.map(|test| batch.play(0, test).nearness(test)).sum());
        }
        baseline
    }

    pub fn is_flawless(&self) -> bool {
        self.failing.is_empty()
    }

    pub fn judge(
        &mut self,
        batch: &mut Batch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> Outcome {
        let outcome = if self.is_plainly_harmed(batch, number) {
            Outcome::Harms
        } else if let Some(answers) = self.answers_if_none_is_mended(batch, number) {
            self.by_nearness(answers)
        } else {
            return self.by_all_checks(batch, number, cases);
        };
        if batch.is_broken(number) {
            Outcome::Broken
        } else {
            outcome
        }
    }

    /// Those to the first game of each telling check.
    fn answers_if_none_is_mended(
        &self,
        batch: &mut Batch<'_, '_>,
        number: usize,
    ) -> Option<Vec<Played>> {
        let mut answers = Vec::new();
        for check in self.telling() {
            let first = batch.play(number, &check.games[0]);
            let mut others = check.games[1..].iter();
            if first == Played::Right && others.all(|test| batch.passes(number, test)) {
                return None;
            }
            answers.push(first);
        }
        Some(answers)
    }

    /// Where each of two faults spoils every game, the cure of one shows only in better wrong answers.
    fn by_nearness(&self, answers: Vec<Played>) -> Outcome {
        let Some(before) = self.nearness else {
            return Outcome::DoesNotHelp;
        };
        let games = answers.iter().zip(self.telling());
        let after: f64 = games
            .map(|(answer, check)| answer.nearness(&check.games[0]))
            .sum();
        let share = (after - before) / (answers.len() as f64 - before);
        if share < LEAST_NEARING {
            return Outcome::DoesNotHelp;
        }
        Outcome::Helps(Help {
            gain: Gain::Nears(answers),
            share,
            spoiled: 0,
            removes_a_fault: false,
        })
    }

    fn by_all_checks(
        &mut self,
        batch: &mut Batch<'_, '_>,
        number: usize,
        cases: &[Arc<TestCase>],
    ) -> Outcome {
        let (mut mended, mut gain, mut rules) = (Vec::new(), 0, 0);
        for check in &self.failing {
            // A long game is dear, and tells little of a candidate that has failed short ones.
            let is_worth_a_run = check.games[0].seconds < 500 || !mended.contains(&false);
            let is_mended = is_worth_a_run && check.passes(batch, number);
            if is_mended {
                gain += check.weight();
                rules += usize::from(check.is_rule);
            }
            mended.push(is_mended);
        }
        let mut spoiled = 0;
        for at in 0..self.passing.len() {
            if !self.passing[at].passes(batch, number) {
                spoiled += 1;
                gain = gain.saturating_sub(1 + self.passing[at].weight());
                self.passing[..=at].rotate_right(1);
                if gain == 0 || spoiled > MOST_SPOILED + rules {
                    return Outcome::Harms;
                }
            }
        }
        let count = if batch.runs_alone(number) {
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
            return Outcome::PassesAll;
        }
        let share =
            gain as f64 / (self.failing.iter().map(Check::weight).sum::<usize>() + 1) as f64;
        Outcome::Helps(Help {
            gain: Gain::Mends(mended),
            share,
            spoiled,
            removes_a_fault: share >= 0.25 || rules > 0 && self.passing.len() >= FEW_PASSING,
        })
    }

    /// Most edits break the first games that they are given. A case of the sample may have passed by luck, and is left for later.
    fn is_plainly_harmed(&self, batch: &mut Batch<'_, '_>, number: usize) -> bool {
        let rules = || self.passing.iter().filter(|check| check.is_rule);
        for check in rules().take(MOST_SPOILED + 1) {
            match batch.play(number, &check.games[0]) {
                Played::Right => return false,
                Played::Crashed => return true,
                Played::Wrong(_) => {}
            }
        }
        rules().count() > MOST_SPOILED
    }

    fn failing_rules(&self) -> usize {
        self.failing.partition_point(|check| check.is_rule)
    }

    /// A few failing checks, of which a helpful edit mends one. The simplest may need two faults mended, so others get a chance too.
    fn telling(&self) -> impl Iterator<Item = &Check> {
        let rules = self.failing_rules();
        let mut places = match rules {
            0 => vec![0, self.failing.len() / 3],
            _ => vec![0, 1, rules / 2, rules - 1, rules],
        };
        places.sort_unstable();
        places.dedup();
        let checks = places
            .into_iter()
            .filter_map(|place| self.failing.get(place));
        checks
            .enumerate()
            .filter(|(at, check)| *at == 0 || check.games[0].seconds < 200)
            .map(|(_, check)| check)
    }
}
