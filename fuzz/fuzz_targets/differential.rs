//! Compares each of the three engines with the referee. In every second of the game, each engine must have the state
//! that the rules demand.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use snakediff::{Case, fuzz};

fuzz_target!(|case: Case| fuzz::differential(&case));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::mutate(data, size, max_size, seed, fuzzer_mutate)
});
