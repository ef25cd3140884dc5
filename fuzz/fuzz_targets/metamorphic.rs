//! One engine against itself. The order of the apples, apples off the path and turns after death
//! must change nothing, and one apple fewer or a larger board must never shorten the game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::Case;
use snakediff::internal::metamorphic;
use snakediff_fuzz::must_hold;

fuzz_target!(|case: Case| {
    must_hold("metamorphic", metamorphic, &case);
});
