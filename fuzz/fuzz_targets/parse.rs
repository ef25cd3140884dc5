//! The reader of pasted text, on any bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::reads_soundly;

fuzz_target!(|bytes: &[u8]| {
    reads_soundly(bytes).unwrap();
});
