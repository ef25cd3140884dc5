use std::path::PathBuf;

use super::Result;
use super::from_file::FromFile;
use super::publish::Publishing;

/// Make a failing case or fuzzer file as small as it can be
///
/// Smaller means fewer apples and turns, then a smaller board, then fewer seconds. Of a file
/// with several cases, the first that fails is shrunk.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff shrink big.txt --solution Main.java
  snakediff shrink fuzz/artifacts/planted/crash-*")]
pub struct Args {
    /// A text case, or a libFuzzer artifact or corpus file
    file: PathBuf,
    #[command(flatten)]
    from_file: FromFile,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let file = self.from_file.format.open(&self.file)?;
        let mut outcome =
            self.from_file.examine(&file, self.from_file.cases(&file)?, Some(self.publishing.shrink_time))?;
        self.publishing.save(&mut outcome, &self.from_file.examinee(&file)?, self.from_file.running);
        let text = self.publishing.render(&outcome);
        self.publishing.finish(&[outcome], &text)
    }
}
