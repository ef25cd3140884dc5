//! The `completions` subcommand: prints a script that completes snakediff's command line in the given shell.

use clap_complete::Shell;

use super::exit::{Exit, Result};
use super::{locale, output};
use crate::words::About;

#[derive(clap::Args)]
#[command(about = About::Completions)]
#[command(after_help = About::Examples("
  source <(snakediff completions bash)
  snakediff completions fish > ~/.config/fish/completions/snakediff.fish"))]
pub struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result {
        // The script is generated in memory first, because `clap_complete` panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut locale::command(), "snakediff", &mut script);
        output::stream(|stdout| stdout.write_all(&script))?;
        Ok(Exit::NothingWrong)
    }
}
