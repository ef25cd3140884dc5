//! The shrinker, on any case and a catalogued mistake that fails on it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::shrinks_soundly;
use snakediff_fuzz::{Input, must_hold};

fuzz_target!(|input: Input<'_>| {
    must_hold(input.bytes, "--target shrink", || {
        shrinks_soundly(&input.case)
    });
});
