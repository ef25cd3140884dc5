use snakediff::internal::{Mistake, catalogue};

use super::exit::{Exit, Result};
use super::output;
use crate::words::{About, Advice, Help, Said, Say};

#[derive(clap::Args)]
#[command(about = About::Mistakes)]
#[command(after_help = About::Examples("
  snakediff mistakes --json"))]
pub struct Args {
    #[arg(long, help = Help::MistakesJson)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        output::stream(|stdout| {
            let line = if self.json { json } else { described };
            catalogue()
                .iter()
                .try_for_each(|mistake| writeln!(stdout, "{}", line(mistake)))
        })?;
        Ok(Exit::NothingWrong)
    }
}

pub fn described(mistake: &Mistake) -> String {
    format!("{:<23} {}", mistake.name, mistake.fault.said())
}

fn json(&Mistake { name, fault, .. }: &Mistake) -> String {
    serde_json::json!({ "name": name, "summary": fault.english(), "advice": Advice(fault).english() })
        .to_string()
}
