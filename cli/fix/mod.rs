//! Finds the cause by experiment: tries small edits until one passes.
//!
//! `edits` proposes and `screen` tries, and both may be wrong. Whoever calls [`search`] decides
//! what passes, by testing the very bytes that the user gets.

mod baseline;
mod budget;
mod chain;
mod control;
mod edits;
mod experience;
mod fuel;
mod patch;
mod queue;
mod screen;
mod search;
mod switches;

pub use budget::{Budget, DEFAULT_WORK, Limit};
pub use control::Control;
pub use edits::{Hints, Kind};
pub use patch::{Patch, Row};
pub use search::{Search, Searched, Tested};
