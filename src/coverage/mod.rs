//! What a game can show: each event at each value, and which of those have been seen.

mod event;
mod goal;
mod ledger;
mod order;

pub use event::Event;
pub use goal::{Count, Goal, Limit, Value};
pub use ledger::Ledger;
pub use order::Order;
