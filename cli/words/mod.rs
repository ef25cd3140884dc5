//! Every sentence that the command prints, in English and in Korean.
//!
//! The rest of the command builds typed values and never inspects their text. A value becomes text only when it is
//! printed, and the macro `sentences!` does not compile with one language missing. The library's values already have
//! their English, so `library/` adds only their Korean. `message`, `macros` and `locale` are the mechanism, and the
//! other files hold the sentences by topic.
//!
//! A Korean particle depends on the sound before it, so a particle that changes must not follow a placeholder. Write a
//! noun between them, as in `{cell} 칸을`. A test checks this, and that both languages have the same placeholders.

#[macro_use]
mod macros;

mod commands;
mod help;
mod library;
mod locale;
mod message;
mod page;
mod preparing;
mod reports;
mod rules;
mod running;
mod system;
mod usage;

pub use commands::*;
pub use help::*;
pub use library::Advice;
pub use locale::*;
pub use message::{Count, Locale, Message, Placeholder, Say};
pub use page::page_words;
pub use preparing::*;
pub use reports::{CaseSource, Label, SearchNote, SearchSummary};
pub use rules::*;
pub use running::*;
pub use system::system_error;
pub use usage::{korean_help, korean_usage_error};
