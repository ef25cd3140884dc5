//! The command line: one file for each subcommand, and a few for what they share.

mod audit;
mod check;
mod completions;
mod examining;
mod fixing;
mod flags;
mod from_file;
mod generate;
mod input;
mod locale;
mod mistakes;
mod output;
mod publish;
mod repro;
mod show;
mod shrink;
mod solve;
mod test;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use snakediff::internal::Verdict;

use crate::words::{About, Help, Message, Remark};

#[derive(Parser)]
#[command(name = "snakediff", version, max_term_width = 100, about = About::Tool, after_help = About::ToolExamples)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[arg(long, short, global = true, display_order = 255, help = Help::Verbose)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Test(test::Args),
    Show(show::Args),
    Solve(solve::Args),
    Repro(repro::Args),
    Shrink(shrink::Args),
    Check(check::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Audit(audit::Args),
    Mistakes(mistakes::Args),
    Completions(completions::Args),
}

/// With several subjects the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    NothingWrong = 0,
    /// `extra-output` included.
    FailureFound = 1,
    /// Bad usage, bad input, or a solution that could not be built or run.
    Unusable = 2,
    /// Ctrl-C before any failure was found, so the run shows nothing either way.
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            // Whether Ctrl-C decides the status depends on the other subjects too.
            Verdict::Ok | Verdict::Interrupted => Self::NothingWrong,
            Verdict::CompileError | Verdict::NotRun => Self::Unusable,
            _ => Self::FailureFound,
        }
    }
}

#[derive(Debug)]
enum Error {
    Message(Message),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl<Words: Into<Message>> From<Words> for Error {
    fn from(words: Words) -> Self {
        Self::Message(words.into())
    }
}

type Result<T = Exit> = std::result::Result<T, Error>;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let exit = match run() {
        Ok(exit) => exit,
        Err(Error::ClosedPipe) => Exit::NothingWrong,
        Err(Error::Message(message)) => {
            output::remark(Remark::Error, &message);
            Exit::Unusable
        }
    };
    ExitCode::from(exit as u8)
}

fn run() -> Result {
    // On Windows no shell expands a pattern such as `crash-*`.
    let cli = locale::parse(wild::args_os().collect())?;
    if cli.verbose {
        env_logger::Builder::new()
            .filter_module("snakediff", log::LevelFilter::Info)
            .format_target(false)
            .init();
    }
    match cli.command {
        Command::Test(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Repro(args) => args.run(),
        Command::Shrink(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Mistakes(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}
