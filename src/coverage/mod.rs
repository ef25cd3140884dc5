//! Coverage of the game, as opposed to coverage of code.
//!
//! An engine has only a dozen branches, and a few games reach them all. Its faults hide at particular values: an apple
//! in column 64, or a turn in second 256. So this module defines a [`Goal`] for each event at each value, and a
//! [`CoverageMap`] records which goals some game has met.
//!
//! `generate` builds the covering set from these goals, and `fuzz` feeds them back to libFuzzer.

mod constraints;
mod goal;
mod map;

pub use constraints::Constraints;
pub use goal::{CountKind, Extreme, Goal, GoalValue};
pub use map::CoverageMap;
