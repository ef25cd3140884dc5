//! The canary: an engine with a known mistake must give the right answer.
//!
//! It does not, so this target must crash. If it did not, the others could not find a real fault either.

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

// A misspelt name is refused before the first input, since an exit after that would leave an artifact.
fuzz_target!(init: LazyLock::force(&MISTAKE), |case: Case| {
    fuzz::property(&case, is_right);
});
