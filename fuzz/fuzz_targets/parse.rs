//! The reader of pasted text, on any bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::reader;
use snakediff_fuzz::must_hold;

fuzz_target!(|bytes: &[u8]| {
    must_hold(bytes, "--target parse", || {
        let pasted = reader::read(bytes);
        reader::cases_read_back_as_printed(&pasted)?;
        reader::no_case_is_dropped(bytes)?;
        reader::the_strict_parser_agrees(bytes, &pasted)
    });
});
