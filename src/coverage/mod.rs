//! What a game can show: each event at each value, and which of those have been seen.

mod constraints;
mod event;
mod goal;
mod map;

pub use constraints::Constraints;
pub use event::Event;
pub use goal::{Count, Goal, Limit, Value};
pub use map::CoverageMap;
