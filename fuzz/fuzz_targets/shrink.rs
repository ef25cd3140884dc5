//! The shrinker, on any case and a catalogued mistake that fails on it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::Case;
use snakediff::internal::shrinks_soundly;
use snakediff_fuzz::must_hold;

fuzz_target!(|case: Case| {
    must_hold("shrink", shrinks_soundly, &case);
});
