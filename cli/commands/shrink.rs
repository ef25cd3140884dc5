//! The `shrink` subcommand: takes the first failing case of a file, makes it smaller, and saves and reports the result.

use std::path::PathBuf;

use super::exit::Result;
use super::from_file::CaseFileFlags;
use super::publish::ReportFlags;
use crate::words::{About, Help};

#[derive(clap::Args)]
#[command(about = About::Shrink, long_about = About::Shrink.and(About::ShrinkMore))]
#[command(after_help = About::Examples("
  snakediff shrink big.txt --solution Main.java
  snakediff shrink fuzz/artifacts/planted/crash-*"))]
pub struct ShrinkArgs {
    #[arg(help = Help::ShrunkFile)]
    file: PathBuf,
    #[command(flatten)]
    from_file: CaseFileFlags,
    #[command(flatten)]
    publishing: ReportFlags,
}

impl ShrinkArgs {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        self.from_file.check_solution()?;
        let file = self.from_file.format.open(&self.file)?;
        let cases = self.from_file.cases(&file)?;
        let from_file = self.from_file.failing_version(&cases);
        let mut report = from_file.examine(&file, cases, Some(self.publishing.shrink_time()))?;
        self.publishing.save(
            &mut report,
            &from_file.under_test(&file)?,
            &self.publishing.out,
            from_file.running.to_arguments(),
        );
        let text = self.publishing.render(&report);
        self.publishing.finish(&[report], &[], &text)
    }
}
