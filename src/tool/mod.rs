//! The tool: outside programs, saved files and the command line.
//!
//! Each module imports only the harness and those above it, which a test checks.

#[cfg(test)]
#[cfg_attr(windows, allow(dead_code))]
#[path = "../../tests/it/toolchains.rs"]
mod toolchains;

mod text;

mod syntax;

mod document;

mod process;

mod program;

mod fix;

mod examine;

mod files;

mod output;

pub mod cli;
