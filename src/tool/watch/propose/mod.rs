//! The guessing. Nothing here reaches the user unless `check` passes it.

mod cause;
mod heads;
mod readings;

pub use cause::accounts;
pub use heads::heads;
pub use readings::readings;
