//! What the shrinker returns is valid, no larger, and still failing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input, Target};

fuzz_target!(init: fuzzing::init(Target::Shrink), |input: Input| fuzzing::shrink(&input));
