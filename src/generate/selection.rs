//! Chooses the cases for a subject that gets only a few thousand, such as an outside program, and puts them in the
//! order that finds faults soonest.

use super::directed::DirectedGenerator;
use super::fixed_sets::covering;
use super::{Generator, Strategy, gauntlet};
use crate::case::{Case, MAX_SECONDS};
use crate::coverage::{Constraints, CountKind, Goal, GoalValue};
use crate::trace::Event;
use crate::trace::Heading;

/// Values at which counters and arrays of a fixed size often end. They are tried even if the source does not mention
/// them.
const ROUND_NUMBERS: [u32; 9] = [128, 256, 512, 1_000, 1_024, 2_048, 4_096, 8_192, 10_000];
/// How many numbers from a program's source are used, at most.
const MAX_NUMBERS: usize = 64;

/// An endless sequence of cases: the gauntlet, and then alternately a directed case and a guided one.
///
/// `numbers` are the numbers in the subject's source. As with a fuzzer's dictionary, the first directed cases aim at
/// them.
pub fn solution_cases(seed: u64, numbers: &[u32]) -> impl Iterator<Item = Case> + Send + use<> {
    let endings = move |round: u64| {
        let seed = seed.wrapping_add(round);
        covering(goals_that_show_in_the_answer(), seed)
            .chain(directed_cases(dictionary(&ROUND_NUMBERS), seed))
    };
    let directed = directed_cases(dictionary(numbers), seed).chain((0..).flat_map(endings));
    let mut generator = Generator::default();
    let guided = (0..).map(move |index| generator.numbered(Strategy::Guided, seed, index).clone());
    gauntlet()
        .iter()
        .cloned()
        .chain(directed.zip(guided).flat_map(<[Case; 2]>::from))
}

/// A few cases on a board of `size`, with each kind of ending. In the first ones the snake is long enough to lie along
/// three edges, as far as the limits allow.
pub fn cases_on_board(size: u8, seed: u64) -> impl Iterator<Item = Case> {
    let size = u32::from(size);
    let ending = move |length| {
        endings().map(|ending| Constraints {
            size: Some(size),
            length,
            ..ending
        })
    };
    directed_cases(
        [Some((3 * size - 2).min(size * size - 1).min(101)), None]
            .into_iter()
            .flat_map(ending)
            .collect(),
        seed,
    )
}

/// The constraints for each way to end a game: a bite, and each of the four walls.
fn endings() -> [Constraints; 5] {
    let [up, right, down, left] = Heading::CLOCKWISE.map(|way| Constraints {
        heading: Some(way),
        ..Constraints::of(Event::Wall)
    });
    [Constraints::of(Event::Bite), right, down, left, up]
}

/// One case for each of `all_wanted` that the rules allow.
fn directed_cases(all_wanted: Vec<Constraints>, seed: u64) -> impl Iterator<Item = Case> {
    let (mut directed, mut models) = (DirectedGenerator::new(seed), Generator::default());
    let possible = all_wanted
        .into_iter()
        .filter(|wanted| wanted.why_impossible().is_none());
    possible.zip(0..).map(move |(wanted, index)| {
        let case = directed.make(&wanted, models.numbered(Strategy::Guided, seed, index));
        case.unwrap_or_else(|reason| panic!("{wanted:?} is not met: {reason}"))
    })
}

/// The goals for a subject of which only the answer is seen. They are all endings, since a fault in any other event may
/// leave the answer as it is. The goals for single cells and gaps are left out, since there are too many.
///
/// Bites come first, since only they depend on the snake's length. One heading is enough for them.
fn goals_that_show_in_the_answer() -> impl Iterator<Item = Goal> {
    let shows = |goal: &Goal| match goal.value {
        GoalValue::Count(CountKind::Taken, ..) => goal.event == Event::Bite,
        GoalValue::Count(.., heading) => goal.event == Event::Wall || heading == Heading::Up,
        GoalValue::Second(_) | GoalValue::Extremes(..) => true,
        GoalValue::Cell(_) | GoalValue::Corner(..) | GoalValue::Entered(_) | GoalValue::Gap(_) => {
            false
        }
    };
    [Event::Bite, Event::Wall]
        .into_iter()
        .flat_map(Goal::of_event)
        .filter(move |goal| shows(goal) && goal.is_possible())
}

/// Constraints that put each of `numbers`, and its two neighbours, in every role that it could have: as N, K, L, the
/// snake's length, or the second of a turn or an ending.
fn dictionary(numbers: &[u32]) -> Vec<Constraints> {
    // The gauntlet and the guided cases are full of the smallest values.
    let mut values: Vec<u32> = numbers
        .iter()
        .copied()
        .filter(|value| (5..=MAX_SECONDS + 1).contains(value))
        .collect();
    values.sort_unstable();
    values.dedup();
    values.truncate(MAX_NUMBERS);
    let neighbours = [0, 1, -1].into_iter().flat_map(|step| {
        values
            .iter()
            .map(move |value| value.wrapping_add_signed(step))
    });
    let roles = |value: u32| {
        let counts = [
            CountKind::Size,
            CountKind::Apples,
            CountKind::Turns,
            CountKind::Length,
        ];
        let as_counts = [endings()[0], endings()[1 + value as usize % 4]]
            .into_iter()
            .flat_map(move |ending| {
                let fitting = counts
                    .into_iter()
                    .filter(move |count| count.range().contains(&value));
                fitting.map(move |count| count.constrain(value, ending))
            });
        let events = [Event::TurnRight, Event::TurnLeft, Event::Wall, Event::Bite];
        as_counts.chain(events.map(|event| Constraints {
            seconds: Some((value, value)),
            ..Constraints::of(event)
        }))
    };
    neighbours.flat_map(roles).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Ending;
    use crate::referee::true_game;

    #[test]
    fn every_count_comes_early_with_each_death() {
        for seed in 0..3 {
            let (mut seen, mut latest_bite, mut late_and_long) = (HashSet::new(), 0, 0);
            for case in solution_cases(seed, &[]).take(4_400) {
                let game = true_game(&case).trace;
                let (is_bite, length) = (
                    game.last().ending == Some(Ending::Snake),
                    game.last().length.into(),
                );
                let death = if is_bite {
                    4
                } else {
                    game.heading(game.seconds() as usize) as u8
                };
                let counts = [
                    case.size().into(),
                    case.apples().len(),
                    case.turns().len(),
                    length,
                ];
                seen.extend(
                    counts
                        .into_iter()
                        .zip("NKL=".chars())
                        .map(|(value, name)| (name, value, death)),
                );
                latest_bite = latest_bite.max(if is_bite { game.seconds() } else { 0 });
                late_and_long += u32::from(is_bite && game.seconds() > 5_000 && length >= 50);
            }
            // A bite takes three apples and three turns.
            for (name, values) in [
                ('N', 2..=100),
                ('K', 3..=100),
                ('L', 3..=100),
                ('=', 4..=101),
            ] {
                let pairs = values.flat_map(|value| (0..5).map(move |death| (name, value, death)));
                let missing: Vec<_> = pairs.filter(|pair| !seen.contains(pair)).collect();
                assert_eq!(missing, [], "seed {seed}");
            }
            assert_eq!(latest_bite, 9_801, "seed {seed}");
            assert!(late_and_long >= 10, "seed {seed}: {late_and_long}");
        }
    }

    #[test]
    fn a_number_of_the_source_soon_takes_every_role() {
        for number in [37, 211, 4_096, 7_777, 9_650, 9_899] {
            let cases: Vec<Case> = solution_cases(1, &[number]).take(140).collect();
            let takes_turn = |case: &Case| {
                true_game(case).answer() > number
                    && case
                        .turns()
                        .iter()
                        .any(|turn| u32::from(turn.time) == number)
            };
            assert!(cases.iter().any(takes_turn), "no turn at {number}");
            for seconds in number - 1..=number + 1 {
                assert!(
                    cases.iter().any(|case| true_game(case).answer() == seconds),
                    "no end at {seconds}"
                );
            }
        }
    }
}
