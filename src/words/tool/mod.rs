//! The words that only the command needs.

mod commands;
mod help;
mod page;
mod preparing;
mod running;
mod system;
mod usage;

pub use commands::*;
pub use help::*;
pub use page::page_words;
pub use preparing::*;
pub use running::*;
pub use system::system_error;
pub use usage::{korean_help, korean_usage_error};
