use std::path::{Path, PathBuf};

use super::input::Content;
use super::{Exit, Result, output};
use crate::harness::case;
use crate::harness::report::counted;
use crate::tool::files;

/// Check that each file is one case in the judge's format, to the byte
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff validate tests/01.in
  snakediff validate tests/")]
pub struct Args {
    /// Files, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result {
        let paths = if self.files.is_empty() { vec!["-".into()] } else { files::case_files(&self.files) };
        let errors: Vec<String> = paths.iter().filter_map(|path| validate(path).err()).collect();
        errors.iter().for_each(|error| output::remark("error", error));
        match (paths.len(), errors.len()) {
            (1, 0) => output::print("valid\n")?,
            (1, _) => {}
            (all, bad) => {
                output::print(&format!("{} of {} valid\n", all - bad, counted(all as u64, "file")))?
            }
        }
        Ok(if errors.is_empty() { Exit::NothingWrong } else { Exit::Unusable })
    }
}

fn validate(path: &Path) -> std::result::Result<(), String> {
    let content = Content::read(Some(path))?;
    case::validate(&content.bytes).map_err(|error| content.located(&error))?;
    // Reading the case as the other commands do checks the answer stored beside it.
    content.cases().map(drop)
}
