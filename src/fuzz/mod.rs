//! Fuzz targets for cargo-fuzz: functions that check an input, steer libFuzzer, and report a crash.
//!
//! This is a whole target for an [`Engine`] of your own:
//!
//! ```text
//! #![no_main]
//! use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
//! use snakediff::{Case, fuzz};
//!
//! fuzz_target!(|case: Case| fuzz::engine::<mine::MyEngine>(&case));
//! fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
//!     fuzz::mutate(data, size, max_size, seed, fuzzer_mutate)
//! });
//! ```
//!
//! An engine has only a dozen branches, so libFuzzer's own coverage is soon complete. Each check here therefore also
//! tells it which event of the game happened at which value, and [`mutate`] aims at those that no input has shown.
//!
//! When a check fails, it shrinks the case, prints a report, saves the case among the target's artifacts, and aborts.
//! It does the same, without the shrinking, for an engine that hangs, calls `exit`, aborts or overflows its stack.
//!
//! This module does not depend on libFuzzer, so it needs no feature.

pub(crate) mod reader;
pub(crate) mod shrinker;
mod steering;
pub(crate) mod target;
pub(crate) mod tester;

use std::cell::RefCell;
use std::fmt::Display;

pub use steering::mutate;
use target::FuzzTarget;
use tester::{CrashReport, Tester};

use crate::case::Case;
use crate::engine::Engine;
use crate::generate::games_opened_by;
use crate::subject::{InProcess, PropertyResult};
use crate::trace::Game;
use crate::{api, oracles, watchdog};

/// Checks that the engine `E` has the state that the rules demand, in every second of `case`.
pub fn engine<E: Engine>(case: &Case) {
    steering::observe(case);
    check_or_crash(api::engine_subject::<E>(), case);
}

/// Checks that `solution` gives the right answer to `case`.
///
/// Only the answer is seen, so a fault takes longer to find than with [`engine`].
pub fn function<T: Display>(case: &Case, solution: impl FnMut(&Case) -> T + Send) {
    steering::observe(case);
    check_or_crash(api::function_subject(solution), case);
}

/// Checks the three built-in engines as [`engine`] checks one, and so against each other.
pub fn differential(case: &Case) {
    steering::observe(case);
    check_or_crash(InProcess::new(oracles::differential), case);
}

/// Checks each built-in engine against itself, on `case` and on related cases.
///
/// The order of the apples, apples off the path and turns after death must change nothing. One apple fewer or a
/// larger board must never shorten the game.
pub fn metamorphic(case: &Case) {
    steering::observe(case);
    check_or_crash(InProcess::new(oracles::metamorphic), case);
}

/// Checks any property of a case, without steering the fuzzer. The targets that test snakediff itself call this.
#[doc(hidden)]
pub fn property(case: &Case, property: fn(&Game<'_>) -> PropertyResult) {
    check_or_crash(InProcess::new(property), case);
}

/// Judges `case`, and the games in a row if `case` is the first of them. At the first failure it prints the report and
/// ends the process.
fn check_or_crash(subject: InProcess<'_>, case: &Case) {
    thread_local! {
        /// libFuzzer calls a target with nothing but its input, so what lasts from one input to the next is kept here.
        static TESTER: RefCell<Tester> = RefCell::new(Tester::new(FuzzTarget::running()));
    }
    let result = TESTER.with_borrow_mut(|tester| tester.test(subject, games_opened_by(case)));
    if let Err(CrashReport {
        report,
        is_replayable,
    }) = result
    {
        eprintln!("{report}");
        if is_replayable {
            // libFuzzer takes an abort for a crash, and saves its input.
            std::process::abort();
        }
        // The input would pass if it were run again, so libFuzzer is given no chance to save it.
        watchdog::exit_now(1);
    }
}
