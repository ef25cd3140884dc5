//! What the shrinker returns is valid, no larger, and still failing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input};

fuzz_target!(|input: Input| fuzzing::shrink(&input));
