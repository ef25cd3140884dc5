//! The shrinker, on any case and a catalogued mistake that fails on it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::Shrunk;
use snakediff_fuzz::{Input, must_hold};

fuzz_target!(|input: Input<'_>| {
    must_hold(input.bytes, "--target shrink", || {
        let Some(shrunk) = Shrunk::for_some_mistake(&input.case) else { return Ok(()) };
        shrunk.is_valid()?;
        shrunk.is_no_larger()?;
        shrunk.fails_in_the_same_way()
    });
});
