use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::input::Content;
use super::{Exit, Result, output};
use crate::harness::engines;
use crate::harness::oracle::{Checks, CrossCheck};
use crate::harness::subject::Subject;

/// Print the answer of each case in a file
///
/// Cases may be pasted as they were posted: with titles, comment marks, and answers after them.
/// A pasted answer that is wrong gets a warning.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff solve case.txt
  echo 5 0 1 4 D | snakediff solve --engine tail-replay")]
pub struct Args {
    /// One or more cases [default: standard input]
    file: Option<PathBuf>,
    /// Run this engine alone [default: all of them, under the referee]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(engines::ALL.iter().map(|engine| engine.name)))]
    engine: Option<String>,
}

impl Args {
    pub fn run(self) -> Result {
        let cases = Content::read(self.file.as_deref())?.cases()?;
        let engine = engines::ALL.iter().find(|engine| Some(engine.name) == self.engine.as_deref());
        let mut refereed = CrossCheck::new(Checks::LockStep);
        let mut exit = Exit::NothingWrong;
        output::stream(|stdout| {
            cases.iter().zip(1_u64..).try_for_each(|(case, number)| {
                if let Some(engine) = engine {
                    return writeln!(stdout, "{}", (engine.answer)(case));
                }
                if let Some(failure) = refereed.judge(case) {
                    output::remark(
                        "error",
                        &format!("case {number}: {}", failure.detail.unwrap_or_default()),
                    );
                    exit = Exit::FailureFound;
                }
                writeln!(stdout, "{}", refereed.true_game().seconds())
            })
        })?;
        Ok(exit)
    }
}
