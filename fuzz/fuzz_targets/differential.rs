//! Three engines in lock step, with the referee checking every second.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input, Target};

fuzz_target!(init: fuzzing::init(Target::Differential), |input: Input| fuzzing::differential(&input));
