use std::path::PathBuf;

use super::Result;
use super::publish::Publishing;
use super::replaying::Replaying;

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
    replaying: Replaying,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let file = self.replaying.format.open(&self.file)?;
        let (subject, mut report) = self.replaying.examine(&file, Some(self.publishing.shrink_time))?;
        self.publishing.save(&mut report, &subject, self.replaying.running);
        let text = self.publishing.render(&report);
        self.publishing.finish(&[report], &text)
    }
}
