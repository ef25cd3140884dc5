//! An outcome for a terminal, a program or a browser, and the files that are saved.

pub mod html;
pub mod json;
mod mending;
pub mod save;
pub mod table;
pub mod terminal;
