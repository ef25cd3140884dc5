//! The `mistakes` subcommand: lists the catalogue of mistakes, one to a line, as text or as JSON.

use snakediff::internal::Mistake;

use super::exit::{Exit, Result};
use super::output;
use crate::words::{About, Advice, Help, Localise, Say};

#[derive(clap::Args)]
#[command(about = About::Mistakes)]
#[command(after_help = About::Examples("
  snakediff mistakes --json"))]
pub struct MistakesArgs {
    #[arg(long, help = Help::MistakesJson)]
    json: bool,
}

impl MistakesArgs {
    pub fn run(self) -> Result {
        output::stream(|stdout| {
            let line = if self.json { json } else { described };
            Mistake::all()
                .iter()
                .try_for_each(|mistake| writeln!(stdout, "{}", line(mistake)))
        })?;
        Ok(Exit::NothingWrong)
    }
}

/// Formats a mistake's name and summary as one line of a list. `audit` lists mistakes in the same way.
pub fn described(mistake: &Mistake) -> String {
    format!("{:<23} {}", mistake.name, mistake.fault.localised())
}

fn json(&Mistake { name, fault, .. }: &Mistake) -> String {
    serde_json::json!({ "name": name, "summary": fault.english(), "advice": Advice(fault).english() })
        .to_string()
}
