//! What the fuzz targets share: how they end at a failure, and the steering of libFuzzer.

mod overhead;
pub mod steering;

use std::cell::RefCell;
use std::ffi::c_int;
use std::path::Path;

use snakediff::Case;
use snakediff::internal::{Examination, FuzzTarget, Holds, Tester, games_in_a_row};

unsafe extern "C" {
    /// Ends the process without a word to libFuzzer, which takes any other exit for a crash and saves its input.
    safe fn _exit(status: c_int) -> !;
}

/// Crashes with a report of the smallest case, unless `property` holds of this one.
pub fn must_hold(target: &'static str, property: fn(&Case) -> Holds, case: &Case) {
    thread_local! {
        static TESTER: RefCell<Option<Tester>> = const { RefCell::new(None) };
    }
    let failed = TESTER.with_borrow_mut(|kept| {
        kept.get_or_insert_with(|| tester(target, property))
            .test(case)
    });
    match failed {
        None => {}
        Some(examination) if examination.needs_other_games() => {
            exit(target, examination, REPEAT_WITH_SEED)
        }
        Some(examination) => {
            report(target, examination, "");
            std::process::abort();
        }
    }
}

const REPEAT_WITH_SEED: &str = " CORPUS -- -seed=SEED\nwith the seed of the line `INFO: Seed` above, and a folder that holds the corpus as it was then";

/// Looks for state that outlives a game, which no single input shows. A run of given files is spared this.
pub fn play_games_in_a_row(target: &'static str, property: fn(&Case) -> Holds) {
    if std::env::args_os()
        .skip(1)
        .any(|word| Path::new(&word).is_file())
    {
        return;
    }
    let mut tester = tester(target, property);
    // Any other failure is left to the fuzzer, so that it has an input to go with it.
    let failed = games_in_a_row().find_map(|case| tester.test(&case));
    if let Some(examination) = failed.filter(Examination::needs_other_games) {
        exit(target, examination, "");
    }
}

fn tester(target: &'static str, property: fn(&Case) -> Holds) -> Tester {
    Tester::new(property, move |hang| exit(target, hang, ""))
}

/// For a failure that libFuzzer's current input may not reproduce.
fn exit(target: &'static str, examination: Examination, arguments: &str) -> ! {
    report(target, examination, arguments);
    _exit(1)
}

fn report(name: &'static str, examination: Examination, arguments: &str) {
    let target = FuzzTarget {
        name,
        checkout: concat!(env!("CARGO_MANIFEST_DIR"), "/.."),
    };
    eprintln!(
        "{}",
        target.report(examination, &format!("cargo fuzz run {name}{arguments}"))
    );
}
