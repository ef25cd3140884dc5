//! Lets libFuzzer see the game.
//!
//! An engine has a dozen branches, and the first few games take them all. So the fuzzer is also
//! told which event happened at which value, and most of its mutations aim at a new one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use snakediff::internal::{Explorer, Goal, Value, from_bytes, is_written_out, written_out};
use snakediff::{Case, Cell};

/// libFuzzer keeps an input that sets one of these for the first time. It finds them by their
/// section, on Linux alone; elsewhere only the mutator steers.
#[cfg_attr(
    target_os = "linux",
    unsafe(link_section = "__libfuzzer_extra_counters")
)]
#[used]
static COUNTERS: [AtomicU8; Goal::SLOTS] = [const { AtomicU8::new(0) }; _];

thread_local! {
    static EXPLORER: RefCell<Explorer> = RefCell::default();
}

/// Tells libFuzzer and the mutator what happened in a game.
pub fn observe(case: &Case) {
    let count = |goal: Goal| {
        COUNTERS[Goal {
            value: rounded(goal.value),
            ..goal
        }
        .slot()]
        .store(1, Relaxed)
    };
    EXPLORER.with_borrow_mut(|explorer| explorer.observe(case, count));
}

/// Neighbours share a counter, since libFuzzer slows down with each input that it keeps.
fn rounded(value: Value) -> Value {
    match value {
        Value::Count(count, value, heading) => Value::Count(count, value / 10, heading),
        Value::Cell(cell) => Value::Cell(Cell::new(cell.row() / 20, cell.column() / 20)),
        Value::Corner(size, wall) => Value::Corner(size / 10, wall),
        Value::Second(second) => Value::Second(second / 500),
        Value::Limits(..) => value,
    }
}

/// Changes the first `size` bytes of `data` in place, and returns their new number.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, random: u32) -> usize {
    let (old, random, is_pilots_turn) = (&data[..size], random / 8, random.is_multiple_of(8));
    let new = match (is_pilots_turn, is_written_out(old)) {
        (false, _) => written_out(
            &EXPLORER.with_borrow_mut(|explorer| explorer.mutate(&from_bytes(old), random)),
        ),
        // Changing bytes would only spoil a case's text, so the pilot gets fresh choices.
        (true, true) => (0..4)
            .flat_map(|part| {
                sha1_smol::Sha1::from((random + part).to_le_bytes())
                    .digest()
                    .bytes()
            })
            .collect(),
        (true, false) => return libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    };
    let size = new.len().min(max_size);
    data[..size].copy_from_slice(&new[..size]);
    size
}
