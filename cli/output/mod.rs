//! An outcome for a terminal, a program or a browser, and the files that are saved.

mod checklist;
pub mod explanation;
mod fix;
pub mod folder;
pub mod html;
pub mod json;
mod reason;
pub mod save;
pub mod seconds;
mod table;
pub mod tally;
pub mod terminal;
