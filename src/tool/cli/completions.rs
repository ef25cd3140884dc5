use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, Result, output};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(snakediff completions bash)
  snakediff completions fish > ~/.config/fish/completions/snakediff.fish")]
pub struct Args {
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result {
        // Into memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "snakediff", &mut script);
        output::stream(|stdout| stdout.write_all(&script))?;
        Ok(Exit::NothingWrong)
    }
}
