//! One engine against itself. The order of the apples, apples off the path and turns after death
//! must change nothing, and one apple fewer or a larger board must never shorten the game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::metamorphic;
use snakediff_fuzz::{Input, must_hold};

fuzz_target!(|input: Input<'_>| {
    must_hold(input.bytes, "--target metamorphic", || {
        metamorphic(&input.case)
    });
});
