use std::path::{Path, PathBuf};

use snakediff::internal::{Group, Mistake, Situation, catalogue};
use snakediff::{Case, solve};

use super::exit::{Exit, Result};
use super::{input, mistakes, output};
use crate::audit::{self, Goal};
use crate::output::save;
use crate::words::{About, Count, Covered, Help, Said, Say, Writing, system_error};

#[derive(clap::Args)]
#[command(about = About::Audit, long_about = About::Audit.and(About::AuditMore))]
#[command(after_help = About::Examples("
  snakediff audit tests/
  snakediff audit tests/ --out tests/"))]
pub struct Args {
    #[arg(value_name = "PATH", required = true, help = Help::AuditedFiles)]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "DIR", help = Help::AuditOut)]
    out: Option<PathBuf>,
    #[arg(long, help = Help::AuditJson)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let cases: Vec<Case> = input::own_tests(&self.paths)?
            .into_iter()
            .map(|test| test.case)
            .collect();
        let gaps = audit::gaps(&cases);
        let survivors: Vec<&Mistake> = gaps
            .iter()
            .filter_map(|&gap| {
                if let Goal::Catches(mistake) = gap {
                    Some(mistake)
                } else {
                    None
                }
            })
            .collect();
        let [endings, limits] = [Group::Ending, Group::Limit].map(|group| {
            let missing = |&gap| match gap {
                Goal::Shows(situation) if situation.group() == group => Some(situation),
                _ => None,
            };
            gaps.iter().filter_map(missing).collect::<Vec<_>>()
        });
        let written = self
            .out
            .as_deref()
            .map_or(Ok(Vec::new()), |folder| write(folder, &gaps))?;

        let text = if self.json {
            let survivors: Vec<_> = survivors.iter().map(|mistake| mistake.name).collect();
            let [endings, limits] =
                [endings, limits].map(|missing| Vec::from_iter(missing.into_iter().map(json_name)));
            let object = serde_json::json!({
                "cases": cases.len(), "survivors": survivors, "missing_endings": endings, "missing_limits": limits,
                "written": written,
            });
            format!("{object}\n")
        } else {
            let all = catalogue().len();
            let mut parts =
                vec![Covered::Catches(Count::of(&cases), all - survivors.len(), all).said() + "\n"];
            parts.extend(list(
                Covered::Survivors,
                survivors.iter().copied().map(mistakes::described),
            ));
            parts.extend(list(Covered::NoEnding, endings));
            parts.extend(list(Covered::NoLimit, limits));
            parts.extend(list(Covered::Written, written));
            parts.extend(
                (self.out.is_none() && !gaps.is_empty()).then(|| Covered::AddOut.said() + "\n"),
            );
            parts.join("\n")
        };
        output::print_verdict(&text)?;
        Ok(if survivors.is_empty() {
            Exit::NothingWrong
        } else {
            Exit::FailureFound
        })
    }
}

fn write(folder: &Path, gaps: &[Goal]) -> std::result::Result<Vec<String>, Writing> {
    let saved = audit::closing(gaps)
        .into_iter()
        .map(|case| save::finding(folder, "audit", case, solve(case)));
    let paths = saved
        .map(|path| path.map(|path| path.display().to_string()))
        .collect::<std::io::Result<_>>();
    paths.map_err(|error| Writing::CannotInFolder(folder.into(), system_error(&error)))
}

fn list(heading: Covered, items: impl IntoIterator<Item = impl Say>) -> Option<String> {
    let lines: String = items
        .into_iter()
        .map(|item| format!("  {}\n", item.said()))
        .collect();
    (!lines.is_empty()).then(|| format!("{}\n{lines}", heading.said()))
}

/// Programs read these names, so they stay as they are whatever the report calls an ending or a limit.
fn json_name(situation: Situation) -> &'static str {
    match situation {
        Situation::TopWall => "the top wall",
        Situation::RightWall => "the right wall",
        Situation::BottomWall => "the bottom wall",
        Situation::LeftWall => "the left wall",
        Situation::Body => "the body",
        Situation::Tail => "the tail",
        Situation::StartCell => "the tail, on the start cell",
        Situation::SmallestBoard => "N = 2",
        Situation::LargestBoard => "N = 100",
        Situation::NoApples => "K = 0",
        Situation::MostApples => "K = 100",
        Situation::OneTurn => "L = 1",
        Situation::MostTurns => "L = 100",
        Situation::AllTurnsTaken => "100 turns taken",
        Situation::LatestTurn => "X = 10000",
        Situation::LongestSnake => "a snake of 101 cells",
        Situation::LongestGame => "a game of 10,000 seconds",
        _ => unreachable!("only endings and limits are audited"),
    }
}
