//! The canary: an engine with a known mistake must give the right answer.
//!
//! It does not, so this target must crash. If it did not, the others could not find a real fault either.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use snakediff::internal::{Mistake, PLANTED_VARIABLE, Planted, Subject, planted_mistake};
use snakediff_fuzz::{Input, must_hold};

static MISTAKE: LazyLock<&Mistake> = LazyLock::new(|| {
    planted_mistake(std::env::var_os(PLANTED_VARIABLE)).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(2)
    })
});

// A misspelt name is refused before the first input, since an exit after that would leave an artifact.
fuzz_target!(init: LazyLock::force(&MISTAKE), |input: Input<'_>| {
    let mut engine = Planted::new(MISTAKE.fault);
    let flags = format!("--mistake {}", MISTAKE.name);
    must_hold(input.bytes, &flags, || engine.judge(&input.case).map_or(Ok(()), Err));
});
