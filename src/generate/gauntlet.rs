//! The gauntlet: a few cases, small ones first, that hold every situation and trip every
//! catalogued mistake.
//!
//! The test in `shrink/gauntlet_tests.rs` derives the file.

use std::sync::LazyLock;

use crate::case::{Case, validate};

pub fn gauntlet() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        // Each line is a case in the judge's format, with a semicolon for each line break.
        let parse = |line: &str| validate(line.replace(';', "\n").as_bytes()).expect("the gauntlet is valid");
        include_str!("gauntlet.txt").lines().skip(1).map(parse).collect()
    });
    &CASES
}
