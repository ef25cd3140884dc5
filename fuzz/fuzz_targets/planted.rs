//! The canary. It fuzzes the mistake named by `SNAKEDIFF_MISTAKE`, and so must crash.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input, Target};

fuzz_target!(init: fuzzing::init(Target::Planted), |input: Input| fuzzing::planted(&input));
