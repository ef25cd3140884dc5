//! The canary, which shows that fuzzing can find a fault. It checks an engine with a deliberately planted mistake, so
//! this target must crash. If it did not, the other targets could not be trusted to find a real fault either.
//!
//! The environment variable `SNAKEDIFF_MISTAKE` names the mistake. The default is `start-cell-free`.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use snakediff::internal::{FaultySubject, Game, Mistake, PropertyResult, Subject};
use snakediff::{Case, fuzz};

static MISTAKE: LazyLock<&Mistake> = LazyLock::new(|| {
    Mistake::planted().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(2)
    })
});

fn is_right(game: &Game<'_>) -> PropertyResult {
    match FaultySubject::new(MISTAKE.fault).judge(game) {
        None => Ok(()),
        Some(failure) => Err(Box::new(failure)),
    }
}

// `init` rejects an unknown mistake before the first input. libFuzzer would take a later exit for a crash, and save an
// artifact.
fuzz_target!(init: LazyLock::force(&MISTAKE), |case: Case| {
    fuzz::property(&case, is_right);
});
