//! Searches for a small edit that makes a wrong program pass. `examine::fixing` calls [`FixSearch::run`].
//!
//! The search does not try to understand the program. `edits` proposes thousands of edits, `queue` puts them in order,
//! `screen` runs them quickly, and `baseline` judges how much each helps. `search` is the loop over those four. Any of
//! them may be wrong, so the caller decides what is a fix: it tests the very bytes that the user would get.
//!
//! Terms used throughout:
//! - A *version* is the program after a chain of edits. The unedited program is the first version.
//! - A *candidate* is one version with one more edit.
//! - The *real test* is the caller's full test of a candidate, with the judge's flags and limits.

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
