//! The `snakediff` command: builds, runs and fixes outside programs, and saves and prints what the library finds.

#[macro_use]
extern crate snakediff;

mod audit;
mod commands;
mod document;
mod examine;
mod files;
mod fix;
mod output;
mod process;
mod program;
mod spinner;
mod syntax;
mod text;
#[cfg(test)]
#[cfg_attr(windows, allow(dead_code))]
#[path = "../tests/it/toolchains.rs"]
mod toolchains;
mod words;

fn main() -> std::process::ExitCode {
    commands::main()
}
