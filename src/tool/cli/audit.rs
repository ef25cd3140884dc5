use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{Exit, Result, input, output};
use crate::harness::api::solve;
use crate::harness::audit::{self, Goal};
use crate::harness::case::Case;
use crate::harness::mistakes::{Mistake, catalogue};
use crate::harness::report::counted;
use crate::harness::trace::Group;
use crate::tool::output::save;

/// Tell how strong a set of tests is
///
/// Lists the catalogued mistakes that pass all the tests, and the endings and limits that no test
/// has. Exits 1 if a mistake passes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff audit tests/
  snakediff audit tests/ --out tests/")]
pub struct Args {
    /// Case files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write .in and .ans pairs that close the gaps; nothing is overwritten
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let cases: Vec<Case> = input::own_tests(&self.paths)?.into_iter().map(|test| test.case).collect();
        let gaps = audit::gaps(&cases);
        let survivors: Vec<&Mistake> = gaps
            .iter()
            .filter_map(|&gap| if let Goal::Catches(mistake) = gap { Some(mistake) } else { None })
            .collect();
        let [endings, limits] = [Group::Ending, Group::Limit].map(|group| {
            let label = |&gap| match gap {
                Goal::Shows(situation) if situation.group() == group => Some(situation.label()),
                _ => None,
            };
            gaps.iter().filter_map(label).collect::<Vec<_>>()
        });
        let written = self.out.as_deref().map_or(Ok(Vec::new()), |folder| write(folder, &gaps))?;

        let mut text = String::new();
        if self.json {
            let survivors: Vec<_> = survivors.iter().map(|mistake| &mistake.name).collect();
            let object = serde_json::json!({
                "cases": cases.len(), "survivors": survivors, "missing_endings": endings, "missing_limits": limits,
                "written": written,
            });
            let _ = writeln!(text, "{object}");
        } else {
            let (caught, all) = (catalogue().len() - survivors.len(), catalogue().len());
            let _ = writeln!(
                text,
                "With {}, the set catches {caught} of {all} known mistakes.",
                counted(cases.len() as u64, "case")
            );
            let described =
                survivors.iter().map(|mistake| format!("{:<23} {}", mistake.name, mistake.summary));
            text += &list("These mistakes pass every test", described);
            text += &list("No game ends on", endings);
            text += &list("No case has", limits);
            text += &list("Written to close the gaps, each with its .ans", written);
            if self.out.is_none() && !gaps.is_empty() {
                text += "\nAdd --out DIR to write a few cases that close these gaps.\n";
            }
        }
        output::print_verdict(&text)?;
        Ok(if survivors.is_empty() { Exit::NothingWrong } else { Exit::FailureFound })
    }
}

fn write(folder: &Path, gaps: &[Goal]) -> std::result::Result<Vec<String>, String> {
    let saved =
        audit::closing(gaps).into_iter().map(|case| save::finding(folder, "audit", case, solve(case)));
    let paths = saved.map(|path| path.map(|path| path.display().to_string())).collect::<std::io::Result<_>>();
    paths.map_err(|error| format!("cannot write to {}: {error}", folder.display()))
}

/// Nothing, if there are no items.
fn list(heading: &str, items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let lines: String = items.into_iter().map(|item| format!("  {item}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{heading}:\n{lines}") }
}
