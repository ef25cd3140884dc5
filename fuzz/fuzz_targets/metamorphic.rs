//! Related cases must have related answers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input, Target};

fuzz_target!(init: fuzzing::init(Target::Metamorphic), |input: Input| fuzzing::metamorphic(&input));
