use std::path::{Path, PathBuf};

use snakediff::internal::validate;

use super::exit::{Exit, Result};
use super::input::Content;
use super::output;
use crate::files;
use crate::words::{About, Count, Help, Message, Remark, Said, Shown};

#[derive(clap::Args)]
#[command(about = About::Validate)]
#[command(after_help = About::Examples("
  snakediff validate tests/01.in
  snakediff validate tests/"))]
pub struct Args {
    #[arg(value_name = "FILE", help = Help::ValidatedFiles)]
    files: Vec<PathBuf>,
}

impl Args {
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
            (1, 0) => output::print(&(Shown::Valid.said() + "\n"))?,
            (1, _) => {}
            (all, bad) => {
                output::print(&(Shown::SomeValid(all - bad, Count(all as u64)).said() + "\n"))?
            }
        }
        Ok(if errors.is_empty() {
            Exit::NothingWrong
        } else {
            Exit::Unusable
        })
    }
}

fn validate_file(path: &Path) -> std::result::Result<(), Message> {
    let content = Content::read(Some(path))?;
    validate(&content.bytes).map_err(|error| content.located(&error))?;
    // Reading the case as the other commands do checks the answer stored beside it.
    content.cases().map(drop)
}
