//! Korean for the library's values. The library has only English, in the `Display` of each value, so these files use
//! `korean!` to implement `Say` for its types.

mod cases;
mod games;
mod mistakes;
mod reports;

pub use mistakes::Advice;
