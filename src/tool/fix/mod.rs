//! Finds the cause by experiment: tries small edits until one passes.
//!
//! `edits` proposes and `bench` screens, and both may be wrong. Whoever calls [`search`] decides
//! what passes, by testing the very bytes that the user gets.

mod bench;
mod edits;
mod fuel;
mod patch;
mod queue;
mod safety;
mod search;
mod switches;
mod trial;

pub use edits::{Hints, Kind};
pub use patch::{Patch, Row};
pub use safety::{Means, Reach, is_refused, reach};
pub use search::{Search, Tested};
