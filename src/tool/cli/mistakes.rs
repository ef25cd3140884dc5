use super::{Exit, Result, output};
use crate::harness::mistakes::catalogue;

/// List the catalogue of mistakes
#[derive(clap::Args)]
#[command(after_help = "Example:
  snakediff mistakes --json")]
pub struct Args {
    /// Print one JSON object a line, with name, summary and advice
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        output::stream(|stdout| {
            catalogue().iter().try_for_each(|mistake| {
                let (name, summary) = (&mistake.name, &mistake.summary);
                if self.json {
                    writeln!(
                        stdout,
                        "{}",
                        serde_json::json!({ "name": name, "summary": summary, "advice": mistake.advice })
                    )
                } else {
                    writeln!(stdout, "{name:<23} {summary}")
                }
            })
        })?;
        Ok(Exit::NothingWrong)
    }
}
