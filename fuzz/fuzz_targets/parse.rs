//! Feeds arbitrary bytes to the lenient reader of pasted cases, which must either refuse them or read them correctly.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::reads_soundly;

fuzz_target!(|bytes: &[u8]| {
    reads_soundly(bytes).unwrap();
});
