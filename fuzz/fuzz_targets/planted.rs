//! The canary. It fuzzes the mistake named by `SNAKEDIFF_MISTAKE`, and so must crash.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing::{self, Input};

fuzz_target!(|input: Input| fuzzing::planted(&input));
