//! Finds the simplest condition that separates the games that a subject fails from those that it passes.
//!
//! The condition is chosen on one set of cases, and then measured on a fresh set. Only the counts of the fresh set are
//! reported, since some condition fits any one set by chance.

use std::fmt;

use super::observer::Observer;
use super::term::{Facts, QUANTITIES, Term};
use crate::case::{Case, Side};
use crate::deadline::{CancelToken, TimeLimit};
use crate::generate::{cases_on_board, solution_cases};
use crate::subject::Subject;

const CASES_IN_A_SET: usize = 500;
/// If fewer cases than this in the fresh set meet the condition, up to this many more that do are added.
const EXTRA_CASES: usize = 30;
/// The seeds of the two sets. They are fixed, so that the counts do not depend on the seed of the search.
const SEEDS: [u64; 2] = [3191, 3192];
/// A condition costs the number of games that meet it, times this price for its number of terms: none, one or two. The
/// cheapest condition is chosen. So a first term must rule out a few games, and a second a quarter of the rest.
const PRICE_OF_A_GAME: [usize; 3] = [16, 17, 23];

/// A condition of one or two terms, without which the subject never failed, and the counts that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub first: Term,
    /// Another term that must hold as well.
    pub second: Option<Term>,
    /// How many of the games that meet the condition the subject failed.
    pub failed: usize,
    /// How many games met the condition.
    pub with: usize,
    /// How many games did not meet it. The subject passed all of those.
    pub without: usize,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            first,
            second,
            failed,
            with,
            without,
        } = self;
        write!(f, "It failed in {failed} of {with} games with {first}")?;
        match second {
            None => write!(f, ", and in none of {without} without."),
            Some(second) => write!(f, " and {second}, and in none of {without} others."),
        }
    }
}

/// Finds a condition for the failure on the case `failing`. Returns `None` if no condition holds on the fresh set.
///
/// The subject gets `time` for each of the two sets.
pub fn measure_condition(
    subjects: &mut [impl Subject],
    failing: &Case,
    time: TimeLimit,
    cancel: CancelToken,
) -> Option<Condition> {
    let mut outcomes = |cases: &[Case]| -> Vec<(Facts, bool)> {
        let seen = Observer::new(subjects, time.start(cancel)).observe(cases);
        seen.iter()
            .flatten()
            .map(|seen| (Facts::of(&seen.case), seen.failure.is_some()))
            .collect()
    };
    // The gauntlet comes first with any seed, so the fresh set starts after it.
    let [training, mut pool] = SEEDS.map(|seed| solution_cases(seed, &[]));
    let mut fresh: Vec<Case> = pool.by_ref().skip(100).take(CASES_IN_A_SET).collect();

    let [like_it, more_like_it] = SEEDS.map(|seed| cases_on_board(failing.size(), seed));
    let mut known = outcomes(
        &like_it
            .chain(training)
            .take(CASES_IN_A_SET)
            .collect::<Vec<_>>(),
    );
    let counterexample = Facts::of(failing);
    known.push((counterexample.clone(), true));
    let terms = simplest(&counterexample, &known);
    let (first, second) = (*terms.first()?, terms.get(1).copied());

    let meets = |case: &Case| Facts::of(case).meet(&terms);
    if fresh.iter().filter(|case| meets(case)).count() < EXTRA_CASES {
        let more = more_like_it.chain(pool.take(3_000));
        fresh.splice(..0, more.filter(|case| meets(case)).take(EXTRA_CASES));
    }
    let (with, without): (Vec<_>, Vec<_>) = outcomes(&fresh)
        .into_iter()
        .partition(|(facts, _)| facts.meet(&terms));
    let failed = with.iter().filter(|(_, fails)| *fails).count();
    let holds_up =
        3 * failed >= with.len() && without.len() >= 20 && without.iter().all(|(_, fails)| !fails);
    (holds_up && failed >= 5).then_some(Condition {
        first,
        second,
        failed,
        with: with.len(),
        without: without.len(),
    })
}

/// The cheapest list of at most two terms that every failing game meets. `known` has the facts of each game, and
/// whether the subject failed it. The facts of the `counterexample` suggest some of the terms to try.
fn simplest(counterexample: &Facts, known: &[(Facts, bool)]) -> Vec<Term> {
    let failing = || {
        known
            .iter()
            .filter(|(_, fails)| *fails)
            .map(|(facts, _)| facts)
    };
    let mut terms = vec![
        Term::Bite,
        Term::Takes(Side::Left),
        Term::Takes(Side::Right),
    ];
    terms.extend(counterexample.situations.iter().map(Term::Shows));
    for quantity in QUANTITIES {
        let values = || failing().map(|facts| facts.value(quantity));
        terms.extend(values().min().map(|least| Term::AtLeast(quantity, least)));
        terms.extend(values().max().map(|most| Term::AtMost(quantity, most)));
        terms.push(Term::Exactly(quantity, counterexample.value(quantity)));
    }
    terms.extend(
        counterexample
            .turn_times
            .iter()
            .map(|&time| Term::TurnAt(time)),
    );
    terms.retain(|&term| failing().all(|facts| facts.meet(&[term])));

    let singles = terms.iter().map(|&term| vec![term]);
    let pairs = (0..terms.len()).flat_map(|last| (0..last).map(move |first| [first, last]));
    let candidates = [Vec::new()]
        .into_iter()
        .chain(singles)
        .chain(pairs.map(|pair| pair.map(|at| terms[at]).into()));
    let cost = |terms: &Vec<Term>| {
        let games = known.iter().filter(|(facts, _)| facts.meet(terms)).count();
        (games + 2) * PRICE_OF_A_GAME[terms.len()]
    };
    candidates.min_by_key(cost).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadline::Clock;
    use crate::engine::Ending;
    use crate::subject::{Failure, FailureKind, Finding};
    use crate::trace::{Game, Trace};

    struct FailsIf(fn(&Case, &Trace) -> bool);

    impl Subject for FailsIf {
        type Details = ();

        fn judge(&mut self, game: &Game<'_>) -> Option<Failure> {
            self.0(game.case, &game.trace)
                .then(|| Failure::new(FailureKind::WrongAnswer, game.answer(), 0))
        }
    }

    fn condition(fails: fn(&Case, &Trace) -> bool) -> Option<Vec<String>> {
        let mut subject = FailsIf(fails);
        let finding = solution_cases(1, &[])
            .find_map(|case| Finding::on(&mut subject, &case))
            .unwrap();
        let found = measure_condition(
            &mut [subject],
            &finding.case,
            Clock::Wall.limit(std::time::Duration::MAX),
            CancelToken::NEVER,
        )?;
        assert_eq!(found.failed, found.with, "{found:?}");
        Some(
            std::iter::once(found.first)
                .chain(found.second)
                .map(|term| term.to_string())
                .collect(),
        )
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
            condition(|case, game| case.size() == 3 && game.last().ending == Some(Ending::Snake))
                .unwrap(),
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
