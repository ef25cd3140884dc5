//! Compares each engine's answers on related cases. The order of the apples, apples off the snake's path and turns
//! after its death must not change the answer. Removing an apple or enlarging the board must never shorten the game.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use snakediff::{Case, fuzz};

fuzz_target!(|case: Case| fuzz::metamorphic(&case));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::mutate(data, size, max_size, seed, fuzzer_mutate)
});
