//! The simplest condition that separates the games a subject fails from those it passes.
//!
//! A condition is chosen on one set of cases and then measured on a fresh one. Only the second
//! count is reported, since some condition fits any one set by chance.

use std::fmt;
use std::time::Duration;

use super::observer::Observer;
use crate::harness::case::{Case, Side};
use crate::harness::engines::Ending;
use crate::harness::generate::{for_solutions, on_board};
use crate::harness::oracle::Referee;
use crate::harness::subject::interrupt::Deadline;
use crate::harness::subject::{Finding, Team};
use crate::harness::trace::{Group, Situation, Situations, Survey};

const CASES_IN_A_SET: usize = 500;
/// A rare condition is met by too few cases of a set, so this many more are sought.
const EXTRA_CASES: usize = 30;
/// Fixed, so that the counts do not depend on the seed of the search.
const SEEDS: [u64; 2] = [3191, 3192];

/// A condition without which the subject never failed, and the counts that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// One or two, which must all hold.
    terms: Vec<Term>,
    failed: usize,
    with: usize,
    without: usize,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { failed, with, without, .. } = self;
        let terms = self.terms.iter().map(Term::to_string).collect::<Vec<_>>().join(" and ");
        match self.terms.len() {
            1 => write!(
                f,
                "It failed in {failed} of {with} games with {terms}, and in none of {without} without."
            ),
            _ => write!(
                f,
                "It failed in {failed} of {with} games with {terms}, and in none of {without} others."
            ),
        }
    }
}

/// `None` if no condition holds up. The subject gets `time` for each of the two sets.
pub fn measure_condition(team: &mut Team, finding: &Finding, time: Duration) -> Option<Condition> {
    let mut describer = Describer::default();
    let mut outcomes = |cases: &[Case]| -> Vec<(Facts, bool)> {
        let seen = Observer::new(team, Deadline::after(time)).observe(cases);
        seen.iter().map(|seen| (describer.facts(&seen.case), seen.failure.is_some())).collect()
    };
    // The gauntlet comes first with any seed, so the fresh set starts after it.
    let [training, mut pool] = SEEDS.map(|seed| for_solutions(seed, &[]));
    let mut fresh: Vec<Case> = pool.by_ref().skip(100).take(CASES_IN_A_SET).collect();

    let [like_it, more_like_it] = SEEDS.map(|seed| on_board(finding.case.size(), seed));
    let mut known = outcomes(&like_it.chain(training).take(CASES_IN_A_SET).collect::<Vec<_>>());
    let mut describer = Describer::default();
    let counterexample = describer.facts(&finding.case);
    known.push((counterexample.clone(), true));
    let terms = Some(simplest(&counterexample, &known)).filter(|terms| !terms.is_empty())?;

    let mut meets = |case: &Case| describer.facts(case).meet(&terms);
    if fresh.iter().filter(|case| meets(case)).count() < EXTRA_CASES {
        let more = more_like_it.chain(pool.take(3_000));
        fresh.splice(..0, more.filter(|case| meets(case)).take(EXTRA_CASES));
    }
    let (with, without): (Vec<_>, Vec<_>) =
        outcomes(&fresh).into_iter().partition(|(facts, _)| facts.meet(&terms));
    let failed = with.iter().filter(|(_, fails)| *fails).count();
    let holds_up = 3 * failed >= with.len() && without.len() >= 20 && without.iter().all(|(_, fails)| !fails);
    (holds_up && failed >= 5).then_some(Condition { terms, failed, with: with.len(), without: without.len() })
}

/// The terms that every failing game meets and the fewest others do.
fn simplest(counterexample: &Facts, known: &[(Facts, bool)]) -> Vec<Term> {
    let failing = || known.iter().filter(|(_, fails)| *fails).map(|(facts, _)| facts);
    let mut terms = vec![Term::Bite, Term::Takes(Side::Left), Term::Takes(Side::Right)];
    terms.extend(counterexample.situations.iter().map(Term::Shows));
    for quantity in QUANTITIES {
        let values = || failing().map(|facts| facts.value(quantity));
        terms.extend(values().min().map(|least| Term::AtLeast(quantity, least)));
        terms.extend(values().max().map(|most| Term::AtMost(quantity, most)));
        terms.push(Term::Exactly(quantity, counterexample.value(quantity)));
    }
    terms.extend(counterexample.turn_times.iter().map(|&time| Term::TurnAt(time)));
    terms.retain(|&term| failing().all(|facts| facts.meet(&[term])));

    let singles = terms.iter().map(|&term| vec![term]);
    let pairs = (0..terms.len()).flat_map(|last| (0..last).map(move |first| [first, last]));
    let candidates =
        [Vec::new()].into_iter().chain(singles).chain(pairs.map(|pair| pair.map(|at| terms[at]).into()));
    // A second term must pay for itself with a quarter fewer games, and the first with a few fewer.
    let price_of_a_game = |terms: &[Term]| [16, 17, 23][terms.len()];
    let cost = |terms: &Vec<Term>| {
        let games = known.iter().filter(|(facts, _)| facts.meet(terms)).count();
        (games + 2) * price_of_a_game(terms)
    };
    candidates.min_by_key(cost).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Size,
    Apples,
    Turns,
    Length,
    Seconds,
}

const QUANTITIES: [Quantity; 5] =
    [Quantity::Size, Quantity::Apples, Quantity::Turns, Quantity::Length, Quantity::Seconds];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Bite,
    Takes(Side),
    Shows(Situation),
    AtLeast(Quantity, u32),
    AtMost(Quantity, u32),
    Exactly(Quantity, u32),
    TurnAt(u16),
}

/// Completes "games with…".
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (quantity, value, sign, words) = match *self {
            Self::Bite => return f.write_str("a snake that hits itself"),
            Self::Takes(side) => return write!(f, "a turn {side} before the end"),
            Self::Shows(ending) if ending.group() == Group::Ending => {
                return write!(f, "death on {}", ending.label());
            }
            Self::Shows(situation) => return f.write_str(situation.label()),
            Self::TurnAt(time) => return write!(f, "a turn at X = {time}"),
            Self::AtLeast(quantity, value) => (quantity, value, "≥", " or more"),
            Self::AtMost(quantity, value) => (quantity, value, "≤", " or less"),
            Self::Exactly(quantity, value) => (quantity, value, "=", ""),
        };
        match quantity {
            Quantity::Size => write!(f, "N {sign} {value}"),
            Quantity::Apples => write!(f, "K {sign} {value}"),
            Quantity::Turns => write!(f, "L {sign} {value}"),
            Quantity::Length => write!(f, "a final length of {value}{words}"),
            Quantity::Seconds => write!(f, "an answer of {value}{words}"),
        }
    }
}

/// What the terms ask about a game.
#[derive(Clone)]
struct Facts {
    situations: Situations,
    is_bite: bool,
    sides_taken: Vec<Side>,
    turn_times: Vec<u16>,
    values: [u32; QUANTITIES.len()],
}

impl Facts {
    fn value(&self, quantity: Quantity) -> u32 {
        self.values[quantity as usize]
    }

    fn meet(&self, terms: &[Term]) -> bool {
        terms.iter().all(|&term| match term {
            Term::Bite => self.is_bite,
            Term::Takes(side) => self.sides_taken.contains(&side),
            Term::Shows(situation) => self.situations.contains(situation),
            Term::AtLeast(quantity, value) => self.value(quantity) >= value,
            Term::AtMost(quantity, value) => self.value(quantity) <= value,
            Term::Exactly(quantity, value) => self.value(quantity) == value,
            Term::TurnAt(time) => self.turn_times.contains(&time),
        })
    }
}

#[derive(Default)]
struct Describer {
    referee: Referee,
    survey: Survey,
}

impl Describer {
    fn facts(&mut self, case: &Case) -> Facts {
        let game = self.referee.play(case);
        let taken = case.turns().iter().filter(|turn| u32::from(turn.time) < game.seconds());
        let (apples, turns) = (case.apples().len() as u32, case.turns().len() as u32);
        Facts {
            situations: self.survey.situations(case, game),
            is_bite: game.last().ending == Some(Ending::Snake),
            sides_taken: taken.map(|turn| turn.side).collect(),
            turn_times: case.turns().iter().map(|turn| turn.time).collect(),
            values: [case.size().into(), apples, turns, game.last().length.into(), game.seconds()],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::subject::{Failure, Subject, Verdict};
    use crate::harness::trace::Trace;

    struct FailsIf(Referee, fn(&Case, &Trace) -> bool);

    impl Subject for FailsIf {
        fn judge(&mut self, case: &Case) -> Option<Failure> {
            let game = self.0.play(case);
            self.1(case, game).then(|| Failure::new(Verdict::WrongAnswer, game.seconds(), 0))
        }

        fn true_game(&self) -> &Trace {
            self.0.game()
        }
    }

    fn condition(fails: fn(&Case, &Trace) -> bool) -> Option<Vec<String>> {
        let mut subject = FailsIf(Referee::default(), fails);
        let finding = for_solutions(1, &[]).find_map(|case| Finding::on(&mut subject, &case)).unwrap();
        let found = measure_condition(&mut vec![Box::new(subject)], &finding, Duration::MAX)?;
        assert_eq!(found.failed, found.with, "{found}");
        Some(found.terms.iter().map(Term::to_string).collect())
    }

    #[test]
    fn the_condition_is_the_one_that_was_planted() {
        let turns_on_apple = |case: &Case, game: &Trace| {
            case.turns()
                .iter()
                .any(|turn| u32::from(turn.time) < game.seconds() && game.grew(turn.time.into()))
        };
        assert_eq!(condition(turns_on_apple).unwrap(), ["a turn on an apple"]);
        assert_eq!(condition(|case, _| case.size() == 7).unwrap(), ["N = 7"]);
        assert_eq!(
            condition(|case, game| case.size() == 3 && game.last().ending == Some(Ending::Snake)).unwrap(),
            ["a snake that hits itself", "N = 3"]
        );
        assert_eq!(condition(|_, _| true), None);
    }

    #[test]
    fn nothing_is_said_of_failures_without_a_pattern() {
        assert_eq!(
            condition(|case, game| (case.to_string().len() as u32 * 31 + game.seconds()) % 7 == 3),
            None
        );
    }
}
