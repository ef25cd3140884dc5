//! Tests of what the generators promise: which situations they reach, and that a seed or bytes always give the same
//! case.

use arbitrary::{Arbitrary, Unstructured};

use super::*;
use crate::mistakes::{FaultySubject, Mistake};
use crate::referee::true_game;
use crate::subject::Subject;
use crate::trace::Situation;

#[test]
fn any_5000_guided_cases_hold_every_situation() {
    let mut generator = Generator::default();
    for (seed, first) in (0..12).map(|seed| (seed, seed * 7_919)) {
        let mut counts = [0; Situation::ALL.len()];
        for index in first..first + 5_000 {
            let case = generator.numbered(Strategy::Guided, seed, index);
            true_game(case)
                .situations()
                .iter()
                .for_each(|seen| counts[seen.index()] += 1);
        }
        for &situation in Situation::ALL {
            assert!(
                counts[situation.index()] > 0,
                "seed {seed} misses {situation:?}"
            );
        }
        let on_snake = [Situation::Body, Situation::Tail, Situation::StartCell]
            .map(|ending| counts[ending.index()]);
        assert!(
            on_snake.iter().sum::<u32>() >= 1_250,
            "seed {seed}: {on_snake:?}"
        );
    }
}

#[test]
fn guided_cases_find_every_mistake_soon() {
    let mut generator = Generator::default();
    for mistake in Mistake::all() {
        let mut subject = FaultySubject::new(mistake.fault);
        let mut needed: [u64; 15] = std::array::from_fn(|seed| {
            let fails = |&index: &u64| {
                subject
                    .judge(&true_game(generator.numbered(
                        Strategy::Guided,
                        seed as u64,
                        index,
                    )))
                    .is_some()
            };
            (0..2_000).find(fails).unwrap_or(2_000) + 1
        });
        needed.sort_unstable();
        let allowed = if mistake.name == "start-cell-free" {
            50
        } else {
            2_000
        };
        assert!(needed[7] <= allowed, "{}: {needed:?}", mistake.name);
    }
}

#[test]
fn a_case_does_not_depend_on_those_before_it() {
    let mut used = Generator::default();
    for strategy in [Strategy::Guided, Strategy::Uniform] {
        for index in 0..300 {
            assert_eq!(
                used.numbered(strategy, 5, index),
                Generator::default().numbered(strategy, 5, index)
            );
        }
    }
}

#[test]
fn fuzz_targets_and_the_command_line_decode_alike() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for length in 0..400 {
        let mut bytes = vec![0; length];
        rng.fill_bytes(&mut bytes);
        assert_eq!(
            Case::arbitrary_take_rest(Unstructured::new(&bytes)),
            Ok(from_fuzzer_input(&bytes))
        );
        assert_eq!(
            Case::arbitrary(&mut Unstructured::new(&bytes)),
            Ok(from_fuzzer_input(&bytes))
        );
    }
}

#[test]
fn two_bytes_ask_for_the_longest_game() {
    assert_eq!(crate::solve(&from_fuzzer_input(&[0xff, 0xff])), 10_000);
}

fn count_games(batches: impl Iterator<Item = CaseBatch>) -> u64 {
    let (mut generator, mut games) = (Generator::default(), 0);
    for batch in batches {
        let _ = batch.each(&mut generator, |_| {
            games += 1;
            std::ops::ControlFlow::Continue(())
        });
    }
    games
}

/// The counts are from an independent enumeration.
#[test]
fn the_odometer_visits_each_game_once() {
    for (size, seconds, games) in [
        (2, 102, 1_394),
        (2, 5_000, 1_394),
        (3, 12, 56_544),
        (3, 1, 0),
    ] {
        assert_eq!(
            count_games(CaseBatch::games(GameBounds::by_seconds(size, seconds))),
            games
        );
    }
}

#[test]
fn a_bound_on_items_leaves_out_just_the_larger_games() {
    let all = |bounds, items| {
        let mut cases = Vec::new();
        let _ = Generator::default().each_game(bounds, Odometer::default(), |case| {
            cases.extend((case.apples().len() + case.turns().len() <= items).then(|| case.clone()));
            std::ops::ControlFlow::Continue(())
        });
        cases
    };
    assert_eq!(
        all(GameBounds::by_items(3, 4), 200),
        all(GameBounds::by_seconds(3, 11), 4)
    );
}
