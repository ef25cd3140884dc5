//! Lets libFuzzer see the game.
//!
//! An engine has a dozen branches, and the first few games take them all. So the fuzzer is also
//! told which event happened at which value, and most of its mutations aim at a new one.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use snakediff::internal::{
    Explorer, Goal, Value, differential, from_bytes, is_written_out, written_out,
};
use snakediff::{Case, Cell};

/// libFuzzer keeps an input that sets one of these for the first time. It finds them by their
/// section, on Linux alone; elsewhere only the mutator steers.
#[cfg_attr(
    target_os = "linux",
    unsafe(link_section = "__libfuzzer_extra_counters")
)]
#[used]
static COUNTERS: [AtomicU8; 16_381] = [const { AtomicU8::new(0) }; _];

thread_local! {
    static EXPLORER: RefCell<Explorer> = RefCell::default();
}

/// Tells libFuzzer and the mutator what happened in a game.
pub fn observe(case: &Case) {
    EXPLORER.with_borrow_mut(|explorer| {
        for &goal in explorer.observe(case) {
            let slot = Goal {
                value: rounded(goal.value),
                ..goal
            }
            .slot();
            COUNTERS[slot % COUNTERS.len()].store(1, Relaxed);
        }
    });
}

/// Neighbours share a counter, since libFuzzer slows down with each input that it keeps.
fn rounded(value: Value) -> Value {
    match value {
        Value::Count(count, value, heading) => Value::Count(count, value / 10, heading),
        Value::Cell(cell) => Value::Cell(Cell::new(cell.row() / 20, cell.column() / 20)),
        Value::Corner(size, wall) => Value::Corner(size / 10, wall),
        Value::Second(second) => Value::Second(second / 500),
        Value::Entered(second) => Value::Entered(second / 500),
        Value::Gap(gap) => Value::Gap(gap / 500),
        Value::Limits(..) => value,
    }
}

/// Changes the first `size` bytes of `data` in place, and returns their new number.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, random: u32) -> usize {
    static IS_TMIN: LazyLock<bool> =
        LazyLock::new(|| std::env::args_os().any(|word| word == "-minimize_crash_internal_step=1"));
    let old = &data[..size];
    let new = if *IS_TMIN {
        // Here libFuzzer wants a crash with fewer bytes, which the shrinker knows how to find.
        static SMALLEST: OnceLock<Option<Vec<u8>>> = OnceLock::new();
        SMALLEST
            .get_or_init(|| smallest(old))
            .clone()
            .filter(|bytes| bytes.len() <= max_size)
    } else if !random.is_multiple_of(8) {
        let case =
            EXPLORER.with_borrow_mut(|explorer| explorer.mutate(&from_bytes(old), random / 8));
        Some(written_out(&case))
    } else {
        // Changing bytes would only spoil a case's text, so the pilot gets fresh choices.
        is_written_out(old).then(|| fresh_choices(random))
    };
    let Some(new) = new else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    let size = new.len().min(max_size);
    data[..size].copy_from_slice(&new[..size]);
    size
}

fn smallest(bytes: &[u8]) -> Option<Vec<u8>> {
    let examination = crate::tester("differential", differential).test(&from_bytes(bytes))?;
    Some(written_out(&examination.finding?.case))
}

fn fresh_choices(random: u32) -> Vec<u8> {
    let word = |place: u32| {
        let mut hasher = DefaultHasher::new();
        (random, place).hash(&mut hasher);
        hasher.finish().to_le_bytes()
    };
    (0..10).flat_map(word).collect()
}
