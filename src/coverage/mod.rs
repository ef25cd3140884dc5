//! What a game can show: each event at each value, and which of those have been seen.

mod constraints;
mod goal;
mod map;

pub use constraints::Constraints;
pub use goal::{CountKind, Extreme, Goal, GoalValue};
pub use map::CoverageMap;
