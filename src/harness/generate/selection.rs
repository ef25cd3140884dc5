//! The cases for a subject that is dear to run, in the order that finds faults soonest.

use super::gauntlet;
use super::novel::novel;
use super::tailor::{Death, Order, Tailor};
use crate::harness::case::{Case, MAX_SECONDS};
use crate::harness::trace::Heading;

const DEATHS: [Death; 5] = [
    Death::Bite,
    Death::Wall(Heading::Right),
    Death::Wall(Heading::Down),
    Death::Wall(Heading::Left),
    Death::Wall(Heading::Up),
];
/// Three of the 100 turns must close the ring, which leaves no time for a later bite.
const LATEST_BITE: u32 = 9_801;
/// Where counters and tables of a fixed width end, whether or not the source says so.
const ROUND_NUMBERS: [u32; 9] = [128, 256, 512, 1_000, 1_024, 2_048, 4_096, 8_192, 10_000];
const MOST_NUMBERS: usize = 64;

/// The gauntlet, then by turns a case made to order and an unusual guided one. It never ends.
///
/// `numbers` are those in the subject's source, which serve as a fuzzer's dictionary does.
pub fn for_solutions(seed: u64, numbers: &[u32]) -> impl Iterator<Item = Case> + Send + use<> {
    let mut tailor = Tailor::new(seed);
    let (dictionary, others) = (dictionary(numbers), sweep().chain(dictionary(&ROUND_NUMBERS)));
    let orders = dictionary.into_iter().chain(others).cycle();
    let ordered = orders.filter_map(move |order| tailor.make(order));
    gauntlet().iter().cloned().chain(ordered.zip(novel(seed)).flat_map(<[Case; 2]>::from))
}

/// Cases on one board, the first with a snake that lies along as much of the edge as it can.
pub fn on_board(size: u8) -> impl Iterator<Item = Case> {
    let (mut tailor, size) = (Tailor::new(0), u32::from(size));
    let lengths = [Some((3 * size - 2).min(101)), None];
    let order = move |length| DEATHS.map(|death| Order { length, ..sized(size, death) });
    lengths.into_iter().cycle().take(6).flat_map(order).filter_map(move |order| tailor.make(order))
}

fn sized(size: u32, death: Death) -> Order {
    Order { size: Some(size), death: Some(death), ..Order::default() }
}

/// Orders in which `value` is N, K, L and the snake's length.
fn as_each_count(value: u32, death: Death) -> impl Iterator<Item = Order> + Clone {
    let plain = Order { death: Some(death), ..Order::default() };
    let orders = [
        (2..=100).contains(&value).then(|| sized(value, death)),
        (0..=100).contains(&value).then_some(Order { apples: Some(value), ..plain }),
        (1..=100).contains(&value).then_some(Order { turns: Some(value), ..plain }),
        (1..=101).contains(&value).then_some(Order { length: Some(value), ..plain }),
    ];
    orders.into_iter().flatten()
}

/// Every N, K, L and length with each death, the bite first, and now and then a late event.
fn sweep() -> impl Iterator<Item = Order> + Clone {
    let of_value = |(round, value): (u32, u32)| {
        let death = DEATHS[round as usize];
        let late = Order {
            // The strides share no factor with the ranges, so they spread over them.
            seconds: Some(LATEST_BITE - (value * 5 + round * 1_009) * 19 % 9_600),
            length: Some(101 - value * 7 % 60),
            death: Some(Death::Bite).filter(|_| round % 2 == 0),
            ..Order::default()
        };
        as_each_count(value, death).chain((value % 4 == 0).then_some(late))
    };
    (0..DEATHS.len() as u32).flat_map(|round| (0..=101).map(move |value| (round, value))).flat_map(of_value)
}

/// Each number and its neighbours, in every role that it could have.
fn dictionary(numbers: &[u32]) -> Vec<Order> {
    // The gauntlet and the guided cases are full of the smallest values.
    let mut values: Vec<u32> =
        numbers.iter().copied().filter(|value| (5..=MAX_SECONDS + 1).contains(value)).collect();
    values.sort_unstable();
    values.dedup();
    values.truncate(MOST_NUMBERS);
    let neighbours = [0, 1, -1]
        .into_iter()
        .flat_map(|step| values.iter().map(move |value| value.wrapping_add_signed(step)));
    let roles = |value: u32| {
        let (turn_at, seconds, bite) = (Some(value), Some(value), Some(Death::Bite));
        let times = [
            Order { turn_at, ..Order::default() },
            Order { turn_at, death: bite, ..Order::default() },
            Order { seconds, ..Order::default() },
            Order { seconds, death: bite, ..Order::default() },
        ];
        let counts = [Death::Bite, DEATHS[1 + value as usize % 4]].map(|death| as_each_count(value, death));
        counts.into_iter().flatten().chain(times)
    };
    neighbours.flat_map(roles).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::harness::engines::Ending;
    use crate::harness::oracle::Referee;

    #[test]
    fn every_count_comes_early_with_each_death() {
        for seed in 0..3 {
            let (mut referee, mut seen, mut latest_bite, mut late_and_long) =
                (Referee::default(), HashSet::new(), 0, 0);
            for case in for_solutions(seed, &[]).take(4_400) {
                let game = referee.play(&case);
                let (is_bite, length) =
                    (game.last().ending == Some(Ending::Snake), game.last().length.into());
                let death = if is_bite { 4 } else { game.heading(game.seconds() as usize) as u8 };
                let counts = [case.size().into(), case.apples().len(), case.turns().len(), length];
                seen.extend(counts.into_iter().zip("NKL=".chars()).map(|(value, name)| (name, value, death)));
                latest_bite = latest_bite.max(if is_bite { game.seconds() } else { 0 });
                late_and_long += u32::from(is_bite && game.seconds() > 5_000 && length >= 50);
            }
            // A bite takes three apples and three turns.
            for (name, values) in [('N', 2..=100), ('K', 3..=100), ('L', 3..=100), ('=', 4..=101)] {
                let pairs = values.flat_map(|value| (0..5).map(move |death| (name, value, death)));
                let missing: Vec<_> = pairs.filter(|pair| !seen.contains(pair)).collect();
                assert_eq!(missing, [], "seed {seed}");
            }
            assert_eq!(latest_bite, LATEST_BITE, "seed {seed}");
            assert!(late_and_long >= 10, "seed {seed}: {late_and_long}");
        }
    }

    #[test]
    fn a_number_of_the_source_soon_takes_every_role() {
        let mut referee = Referee::default();
        for number in [37, 211, 4_096, 7_777, 9_650, 9_899] {
            let cases: Vec<Case> = for_solutions(1, &[number]).take(140).collect();
            let takes_turn = |case: &Case| {
                referee.play(case).seconds() > number
                    && case.turns().iter().any(|turn| u32::from(turn.time) == number)
            };
            assert!(cases.iter().any(takes_turn), "no turn at {number}");
            for seconds in number - 1..=number + 1 {
                assert!(
                    cases.iter().any(|case| referee.play(case).seconds() == seconds),
                    "no end at {seconds}"
                );
            }
        }
    }
}
