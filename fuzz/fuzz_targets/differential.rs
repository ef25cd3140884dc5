//! Three engines in lock step: in every second each must have the state that the rules demand.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use snakediff::Case;
use snakediff::internal::differential;
use snakediff_fuzz::{must_hold, play_games_in_a_row, steering};

fuzz_target!(init: play_games_in_a_row("differential", differential), |case: Case| {
    steering::observe(&case);
    must_hold("differential", differential, &case);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    steering::mutate(data, size, max_size, seed)
});
