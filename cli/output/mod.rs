//! An outcome for a terminal, a program or a browser, and the files that are saved.

pub mod exercised;
pub mod html;
pub mod json;
mod mending;
mod reason;
pub mod save;
pub mod seconds;
pub mod table;
pub mod terminal;
