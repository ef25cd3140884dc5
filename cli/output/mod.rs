//! Turns reports into text, JSON or a web page, and saves files. The subcommands call this module and print the result.
//!
//! - `terminal`, `json` and `html` each render a whole report.
//! - `explanation`, `checklist`, `fix` and `reason` word the parts that those formats share.
//! - `folder` and `table` render a run on several solutions.
//! - `seconds` and `tally` render the tables of `show --trace` and `check`.
//! - `save` writes cases, fixed copies and pages to disk.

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
