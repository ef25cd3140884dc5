use std::path::PathBuf;

use super::exit::Result;
use super::from_file::FromFile;
use super::publish::Publishing;
use crate::words::{About, Help};

#[derive(clap::Args)]
#[command(about = About::Shrink, long_about = About::Shrink.and(About::ShrinkMore))]
#[command(after_help = About::Examples("
  snakediff shrink big.txt --solution Main.java
  snakediff shrink fuzz/artifacts/planted/crash-*"))]
pub struct Args {
    #[arg(help = Help::ShrunkFile)]
    file: PathBuf,
    #[command(flatten)]
    from_file: FromFile,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        self.from_file.check_solution()?;
        let file = self.from_file.format.open(&self.file)?;
        let cases = self.from_file.cases(&file)?;
        let from_file = self.from_file.failing_version(&cases);
        let mut outcome = from_file.examine(&file, cases, Some(self.publishing.shrink_time()))?;
        self.publishing.save(
            &mut outcome,
            &from_file.under_test(&file)?,
            &self.publishing.out,
            from_file.running.words(),
        );
        let text = self.publishing.render(&outcome);
        self.publishing.finish(&[outcome], &[], &text)
    }
}
