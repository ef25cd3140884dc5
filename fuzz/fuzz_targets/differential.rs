//! Three engines in lock step: in every second each must have the state that the rules demand.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use snakediff::internal::{ENGINES, Referee, lock_step, verdict};
use snakediff_fuzz::{Input, must_hold, steering};

fuzz_target!(|input: Input<'_>| {
    let mut referee = Referee::default();
    let true_game = referee.play(&input.case);
    steering::observe(&input.case, true_game);

    must_hold(input.bytes, "--target differential", || verdict(lock_step(ENGINES, &input.case, true_game)));
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    steering::mutate(data, size, max_size, seed)
});
