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

pub use budget::{DEFAULT_WORK, FixBudget, StopReason};
pub use control::ControlExperiment;
pub use edits::{EditKind, Hints};
pub use patch::{DiffRow, Patch};
pub use search::{FixSearch, FixSearchResult, RealTestResult};
