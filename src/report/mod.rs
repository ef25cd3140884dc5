//! Puts a finding into English sentences and ASCII boards.
//!
//! Each sentence is first made as a value, an [`Explanation`] or a [`Caption`], whose `Display` is its English. `text`
//! joins them into the report that `api` and `fuzz` print. The command takes the same values, and may translate them.

mod board;
mod caption;
mod comparison;
mod explanation;
pub mod layout;
mod playback;
mod results;
pub mod text;

pub use caption::{Caption, Collision};
pub use comparison::GameComparison;
pub use explanation::Explanation;
pub use playback::Playback;
pub use results::ShownResult;
