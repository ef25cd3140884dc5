use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::input::Input;
use super::{Exit, Result, output};
use crate::engines::{Engines, NAMES};
use crate::oracle::{Checks, CrossCheck};
use crate::subject::Subject;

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
    /// Run this engine alone [default: all three, under the referee]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(NAMES))]
    engine: Option<String>,
}

impl Args {
    pub fn run(self) -> Result {
        let cases = Input::read(self.file.as_deref())?.cases()?;
        let engine = NAMES.iter().position(|name| Some(*name) == self.engine.as_deref());
        let (mut engines, mut refereed): (Engines, _) =
            (Engines::default(), CrossCheck::new(Checks::LockStep));
        let mut exit = Exit::NothingWrong;
        output::stream(|stdout| {
            cases.iter().zip(1_u64..).try_for_each(|(case, number)| {
                if let Some(engine) = engine {
                    return writeln!(stdout, "{}", engines.answer(engine, case));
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
