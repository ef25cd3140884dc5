//! Three engines in lock step, with the referee checking every second.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input};

fuzz_target!(|input: Input| fuzzing::differential(&input));
