//! Korean for the library's values. The library speaks only English, through the `Display` of each value.

mod cases;
mod games;
mod mistakes;
mod reports;

pub use mistakes::Advice;
