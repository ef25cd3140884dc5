//! A few cases, small ones first, that hold every situation and trip every catalogued mistake.
//!
//! The test in `shrink/gauntlet_tests.rs` derives the file.

use std::sync::LazyLock;

use crate::case::{Case, read};

pub fn gauntlet() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        let entries = read(include_bytes!("gauntlet.txt")).expect("a test reads the gauntlet");
        entries.into_iter().map(|entry| entry.case).collect()
    });
    &CASES
}
