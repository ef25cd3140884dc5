//! Steers libFuzzer by the events of the game, and not only by the branches of the code.
//!
//! [`observe`] reports the coverage goals that an input meets to libFuzzer, as extra counters. [`mutate`] changes an
//! input so that it meets a goal that no input has met.
//!
//! The state in this file is global because libFuzzer requires it. libFuzzer finds the counters by their place in
//! the executable, and calls the target and the mutator with no argument in which they could share anything.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::case::{Case, Cell};
use crate::coverage::{Goal, GoalValue};
use crate::generate::{
    GoalMutator, from_fuzzer_input, games_in_a_row, is_case_text, opens_games_in_a_row,
    to_fuzzer_input,
};

/// libFuzzer clears its extra counters a word at a time, so they are aligned and sized in whole words.
#[repr(align(8))]
struct Counters([AtomicU8; 16_384]);

/// A goal's counter is its number modulo this prime. A prime keeps the regular pattern of those numbers from colliding.
const COUNTERS_IN_USE: usize = 16_381;

/// libFuzzer keeps an input that sets one of these counters for the first time. It finds them by their section, and
/// only on Linux. On other systems the mutator steers alone.
#[cfg_attr(
    target_os = "linux",
    unsafe(link_section = "__libfuzzer_extra_counters")
)]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; _]);

/// One mutation in this many changes the raw bytes that drive the generator. The others aim at an event that no game has shown.
const CHOICES_ONE_IN: u32 = 8;
/// The *games in a row* are a fixed sequence that exposes state which leaks from one game to the next. They take seconds, so
/// they are offered only after this many mutations have found nothing.
const MUTATIONS_BEFORE_GAMES_IN_A_ROW: u64 = 3_000;

/// What the target and the mutator share during a fuzzing run.
#[derive(Default)]
struct Steering {
    mutator: GoalMutator,
    mutations: u64,
    /// Whether some input has already opened the games in a row.
    has_played_games_in_a_row: bool,
}

thread_local! {
    static STEERING: RefCell<Steering> = RefCell::default();
}

/// Tells libFuzzer and the mutator what happens in the game of `case`.
pub(super) fn observe(case: &Case) {
    STEERING.with_borrow_mut(|steering| {
        steering.has_played_games_in_a_row |= opens_games_in_a_row(case);
        for &goal in steering.mutator.observe(case) {
            let slot = Goal {
                value: rounded(goal.value),
                ..goal
            }
            .slot();
            COUNTERS.0[slot % COUNTERS_IN_USE].store(1, Relaxed);
        }
    });
}

/// Coarsens `value`, so that neighbouring values share a counter. libFuzzer slows down with each input that it keeps.
fn rounded(value: GoalValue) -> GoalValue {
    match value {
        GoalValue::Count(count, value, heading) => GoalValue::Count(count, value / 10, heading),
        GoalValue::Cell(cell) => GoalValue::Cell(Cell::new(cell.row() / 20, cell.column() / 20)),
        GoalValue::Corner(size, wall) => GoalValue::Corner(size / 10, wall),
        GoalValue::Second(second) => GoalValue::Second(second / 500),
        GoalValue::Entered(second) => GoalValue::Entered(second / 500),
        GoalValue::Gap(gap) => GoalValue::Gap(gap / 500),
        GoalValue::Extremes(..) => value,
    }
}

/// The body of a `fuzz_mutator!`: changes the first `size` bytes of `data` in place, and returns their new number.
///
/// Most mutations change the input's game so that it shows an event at a value that no input has shown yet. The rest
/// are left to `mutate_bytes`, which should be `libfuzzer_sys::fuzzer_mutate`.
pub fn mutate(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    mutate_bytes: fn(&mut [u8], usize, usize) -> usize,
) -> usize {
    let old = &data[..size];
    let new = if seed.is_multiple_of(CHOICES_ONE_IN) {
        // Changing bytes would only spoil a case's text, so the pilot gets fresh choices.
        is_case_text(old).then(|| fresh_choices(seed))
    } else {
        Some(to_fuzzer_input(&next_case(
            &from_fuzzer_input(old),
            seed / CHOICES_ONE_IN,
        )))
    };
    match new.filter(|new| new.len() <= max_size) {
        Some(new) => {
            data[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => mutate_bytes(data, size, max_size),
    }
}

/// A case that starts as `old` does and meets a new goal. Once in a run it is the case that opens the games in a row.
fn next_case(old: &Case, seed: u32) -> Case {
    STEERING.with_borrow_mut(|steering| {
        steering.mutations += 1;
        let is_due = steering.mutations == MUTATIONS_BEFORE_GAMES_IN_A_ROW
            && !steering.has_played_games_in_a_row;
        let opening = is_due.then(|| games_in_a_row().next()).flatten();
        opening.unwrap_or_else(|| steering.mutator.mutate(old, seed))
    })
}

/// Random bytes, enough for the pilot's choices in a short game.
fn fresh_choices(seed: u32) -> Vec<u8> {
    let word = |place: u32| {
        let mut hasher = DefaultHasher::new();
        (seed, place).hash(&mut hasher);
        hasher.finish().to_le_bytes()
    };
    (0..10).flat_map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_gets_the_games_in_a_row_once_as_an_input_of_its_own() {
        let (mut data, mut size, mut openings) = ([0; 4_096], 1, 0);
        for seed in 0..4_000 {
            size = mutate(&mut data, size, 4_096, seed, |_, size, _| size);
            let case = from_fuzzer_input(&data[..size]);
            openings += usize::from(opens_games_in_a_row(&case));
            observe(&case);
        }
        assert_eq!(openings, 1);
        assert!(
            COUNTERS
                .0
                .iter()
                .filter(|counter| counter.load(Relaxed) > 0)
                .count()
                > 1_000
        );
    }
}
