//! The `validate` subcommand: checks that each file is exactly one case in the judge's format, to the byte.

use std::path::{Path, PathBuf};

use snakediff::internal::validate;

use super::exit::{Exit, Result};
use super::input::FileContent;
use super::output;
use crate::files;
use crate::words::{About, Count, Help, Localise, Message, Remark, ShowNote};

#[derive(clap::Args)]
#[command(about = About::Validate)]
#[command(after_help = About::Examples("
  snakediff validate tests/01.in
  snakediff validate tests/"))]
pub struct ValidateArgs {
    #[arg(value_name = "FILE", help = Help::ValidatedFiles)]
    files: Vec<PathBuf>,
}

impl ValidateArgs {
    pub fn run(self) -> Result {
        let paths = if self.files.is_empty() {
            vec!["-".into()]
        } else {
            files::case_files(&self.files)
        };
        let errors: Vec<Message> = paths
            .iter()
            .filter_map(|path| validate_file(path).err())
            .collect();
        errors
            .iter()
            .for_each(|error| output::remark(Remark::Error, error));
        match (paths.len(), errors.len()) {
            (1, 0) => output::print(&(ShowNote::Valid.localised() + "\n"))?,
            (1, _) => {}
            (all, bad) => output::print(
                &(ShowNote::SomeValid(all - bad, Count(all as u64)).localised() + "\n"),
            )?,
        }
        Ok(if errors.is_empty() {
            Exit::NothingWrong
        } else {
            Exit::Unusable
        })
    }
}

fn validate_file(path: &Path) -> std::result::Result<(), Message> {
    let content = FileContent::read(Some(path))?;
    validate(&content.bytes).map_err(|error| content.located(&error))?;
    // Reading the case as the other commands do checks the answer stored beside it.
    content.cases().map(drop)
}
