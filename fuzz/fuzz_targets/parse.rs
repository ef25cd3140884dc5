//! The reader of pasted text, on any bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::reads_soundly;
use snakediff_fuzz::must_hold;

fuzz_target!(|bytes: &[u8]| {
    must_hold(bytes, "--target parse", || reads_soundly(bytes));
});
