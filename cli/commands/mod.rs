//! The command line. `main` parses it into a [`Cli`] through `locale`, and calls [`Command::run`].
//!
//! Each subcommand has a file of its own name (`gen` is in `generate`). The other files hold what they share:
//! - `flags`: common flags, and the parsers of flag values.
//! - `input` and `from_file`: reading case files, and running a subject on them.
//! - `examining`, `fixing` and `publish`: testing a subject, searching for a fix, and saving and printing the report.
//! - `output` and `exit`: the standard streams, errors and exit statuses.
//!
//! Help text comes from `words`, so that it can be translated. Types that derive a clap trait take plain comments only,
//! because clap would turn a doc comment into help text.

mod audit;
mod check;
mod completions;
mod examining;
pub mod exit;
mod fixing;
mod flags;
mod from_file;
mod generate;
mod input;
pub mod locale;
mod mistakes;
pub mod output;
mod publish;
mod repro;
mod show;
mod shrink;
mod solve;
mod test;
mod validate;

use clap::{Parser, Subcommand};

use crate::words::{About, Help};

#[derive(Parser)]
#[command(name = "snakediff", version, max_term_width = 100, about = About::Tool, after_help = About::ToolExamples)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, short, global = true, display_order = 255, help = Help::Verbose)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Test(test::TestArgs),
    Show(show::ShowArgs),
    Solve(solve::SolveArgs),
    Repro(repro::ReproArgs),
    Shrink(shrink::ShrinkArgs),
    Check(check::CheckArgs),
    Gen(generate::GenerateArgs),
    Validate(validate::ValidateArgs),
    Audit(audit::AuditArgs),
    Mistakes(mistakes::MistakesArgs),
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn run(self) -> exit::Result {
        match self {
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
}
