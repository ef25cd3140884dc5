//! The three engines under the referee and the relations. These tests need no feature.
//!
//! They are unit tests, since `cargo test` runs those before any other.

mod covering;
mod random;
mod regressions;

use std::path::{Path, PathBuf};

use crate::Case;
use crate::internal::CHECKOUT_COMMAND;

fn regressions() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("reference/cases")
}

/// Saves the case where it outlives the test, and fails with the commands that take it further.
fn fail(case: &Case, origin: &str, reason: impl std::fmt::Display) -> ! {
    let text = case.to_string();
    let name = format!("failed-{}.in", sha1_smol::Sha1::from(&text).digest());
    let file = std::env::current_exe().unwrap().with_file_name(name);
    std::fs::write(&file, text).unwrap();
    let regressions = regressions();
    let [file, regressions] =
        [&file, &regressions].map(|path| shlex::try_quote(path.to_str().unwrap()).unwrap());
    panic!(
        "{origin}\n{reason}\nReplay: {CHECKOUT_COMMAND} repro {file}\nShrink: {CHECKOUT_COMMAND} shrink {file} --out {regressions}\n"
    );
}
