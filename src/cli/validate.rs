use std::path::PathBuf;

use super::input::Input;
use super::{Exit, Result, output};
use crate::case;

/// Check that a file is one case in the judge's format, to the byte
#[derive(clap::Args)]
#[command(after_help = "Example:
  snakediff validate tests/01.in")]
pub struct Args {
    /// [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result {
        let input = Input::read(self.file.as_deref())?;
        case::validate(&input.bytes).map_err(|error| input.located(&error))?;
        output::print("valid\n")?;
        Ok(Exit::NothingWrong)
    }
}
