//! The words that only the command needs.

mod commands;
mod help;
mod locale;
mod page;
mod preparing;
mod rules;
mod running;
mod system;
mod usage;

pub use commands::*;
pub use help::*;
pub use locale::*;
pub use page::page_words;
pub use preparing::*;
pub use rules::*;
pub use running::*;
pub use snakediff::internal::{Advice, Count, Label, Locale, Message, Say, SearchNote};
pub use system::system_error;
pub use usage::{korean_help, korean_usage_error};
