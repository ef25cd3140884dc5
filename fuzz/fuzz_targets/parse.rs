//! Any bytes: no panic, and what is accepted prints and reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::fuzzing;

fuzz_target!(|bytes: &[u8]| fuzzing::parse(bytes));
