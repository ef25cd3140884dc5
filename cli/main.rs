//! The `snakediff` command: builds, runs and fixes outside programs, and saves and prints what the library finds.
//! `main` parses the command line, runs the subcommand (see `commands`), and turns its result into an exit status.

mod audit;
mod commands;
mod document;
mod examine;
mod files;
mod fix;
mod interrupt;
mod output;
mod process;
mod program;
mod rules;
mod spinner;
mod syntax;
mod text;
#[cfg(test)]
#[cfg_attr(windows, allow(dead_code))]
#[path = "../tests/it/toolchains.rs"]
mod toolchains;
mod verdict;
mod words;

use std::process::ExitCode;

use commands::exit::{Error, Exit, Result};
use commands::{locale, output::remark};
use snakediff::internal::{an_engine_has_died, exit_now};
use words::Remark;

fn main() -> ExitCode {
    // The command starts copies of itself for two jobs that need their own process: replaying a case on which an engine
    // stalled, and probing whether confinement works.
    let words = Vec::from_iter(std::env::args_os());
    examine::act_as_child(&words);
    if let Some(probed) = process::act_as_probe(&words) {
        return ExitCode::from(u8::from(probed.is_err()));
    }
    let exit = match run() {
        Ok(exit) => exit,
        Err(Error::ClosedPipe) => Exit::NothingWrong,
        Err(Error::Message(message)) => {
            remark(Remark::Error, &message);
            Exit::Unusable
        }
    };
    if an_engine_has_died() {
        // The dead engine's thread is still inside `exit` or a signal handler, which would block an ordinary exit.
        exit_now(exit as u8);
    }
    ExitCode::from(exit as u8)
}

fn run() -> Result {
    // On Windows no shell expands a pattern such as `crash-*`.
    let words = wild::args_os().collect();
    let cli = locale::parse(words)?;
    if cli.verbose {
        start_log();
    }
    cli.command.run()
}

/// Sends the log to standard error, for `--verbose`.
fn start_log() {
    env_logger::Builder::new()
        .filter_module("snakediff", log::LevelFilter::Info)
        .format_target(false)
        .init();
}
