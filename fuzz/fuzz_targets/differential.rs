//! Three engines in lock step: in every second each must have the state that the rules demand.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use snakediff::internal::differential;
use snakediff_fuzz::{Input, must_hold, steering};

fuzz_target!(|input: Input<'_>| {
    steering::observe(&input.case);
    must_hold(input.bytes, "--target differential", || {
        differential(&input.case)
    });
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    steering::mutate(data, size, max_size, seed)
});
