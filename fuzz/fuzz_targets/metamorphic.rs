//! Related cases must have related answers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input};

fuzz_target!(|input: Input| fuzzing::metamorphic(&input));
