//! The `solve` subcommand: prints the answer of each case in a file or on standard input. It cross-checks the engines
//! on each case, unless `--engine` picks a single one.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use snakediff::internal::{ENGINES, differential, true_game};

use super::exit::{Exit, Result};
use super::input::FileContent;
use super::output;
use crate::words::{About, Help, Message, ReadNote, Remark};

#[derive(clap::Args)]
#[command(about = About::Solve, long_about = About::Solve.and(About::SolveMore))]
#[command(after_help = About::Examples("
  snakediff solve case.txt
  echo 5 0 1 4 D | snakediff solve --engine tail-replay"))]
pub struct SolveArgs {
    #[arg(help = Help::SolvedFile)]
    file: Option<PathBuf>,
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(ENGINES.iter().map(|engine| engine.name)), help = Help::Engine)]
    engine: Option<String>,
}

impl SolveArgs {
    pub fn run(self) -> Result {
        let cases = FileContent::read(self.file.as_deref())?.cases()?;
        let engine = ENGINES
            .iter()
            .find(|engine| Some(engine.name) == self.engine.as_deref());
        let mut exit = Exit::NothingWrong;
        output::stream(|stdout| {
            cases.iter().zip(1_u64..).try_for_each(|(case, number)| {
                if let Some(engine) = engine {
                    return writeln!(stdout, "{}", engine.answer(case));
                }
                let game = true_game(case);
                if let Err(failure) = differential(&game) {
                    output::remark(
                        Remark::Error,
                        &ReadNote::InCase(number, Message::joined("", failure.cause)),
                    );
                    exit = Exit::FailureFound;
                }
                writeln!(stdout, "{}", game.answer())
            })
        })?;
        Ok(exit)
    }
}
