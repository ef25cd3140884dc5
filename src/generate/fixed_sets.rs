//! The two sets of cases that are the same for every seed: the gauntlet and the covering set.
//!
//! Each is built on first use, and then kept for the rest of the process.

use std::sync::LazyLock;

use super::directed::DirectedGenerator;
use super::{Generator, Strategy};
use crate::case::{Case, validate};
use crate::coverage::{CoverageMap, Goal};
use crate::referee::true_game;

/// The gauntlet: 60 cases, small ones first, that show every situation and trigger every mistake of the catalogue.
///
/// They are stored in `gauntlet.txt`, which the test in `shrink/gauntlet_tests.rs` derives.
pub fn gauntlet() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        // Each line is a case in the judge's format, with a semicolon for each line break.
        let parse = |line: &str| {
            validate(line.replace(';', "\n").as_bytes()).expect("the gauntlet is valid")
        };
        include_str!("gauntlet.txt")
            .lines()
            .skip(1)
            .map(parse)
            .collect()
    });
    &CASES
}

/// The covering set: cases in which every event happens at every value that the rules allow.
pub fn covering_set() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| covering(Goal::possible(), 0).collect());
    &CASES
}

/// Cases that together meet all of `goals`, which must be possible. Each goal that no earlier case has met gets a
/// directed case.
pub(super) fn covering(goals: impl Iterator<Item = Goal>, seed: u64) -> impl Iterator<Item = Case> {
    let (mut directed, mut models) = (DirectedGenerator::new(seed), Generator::default());
    let mut coverage = CoverageMap::default();
    goals.zip(0..).filter_map(move |(goal, index)| {
        if coverage.has(goal) {
            return None;
        }
        let made = directed.make(
            &goal.constraints(),
            models.numbered(Strategy::Guided, seed, index),
        );
        let case = made.unwrap_or_else(|reason| panic!("{goal:?} is not met: {reason}"));
        coverage.record(&true_game(&case));
        Some(case)
    })
}
