//! The `audit` subcommand: prints the mistakes, endings and limits that a set of tests misses, as `crate::audit` finds
//! them. With `--out` it saves cases that close those gaps.

use std::path::{Path, PathBuf};

use snakediff::internal::{Mistake, Situation, SituationGroup};
use snakediff::{Case, solve};

use super::exit::{Exit, Result};
use super::{input, mistakes, output};
use crate::audit::{self, AuditGoal};
use crate::output::save;
use crate::words::{About, Count, CoverageNote, Help, Localise, Say, WriteNote, system_error};

#[derive(clap::Args)]
#[command(about = About::Audit, long_about = About::Audit.and(About::AuditMore))]
#[command(after_help = About::Examples("
  snakediff audit tests/
  snakediff audit tests/ --out tests/"))]
pub struct AuditArgs {
    #[arg(value_name = "PATH", required = true, help = Help::AuditedFiles)]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "DIR", help = Help::AuditOut)]
    out: Option<PathBuf>,
    #[arg(long, help = Help::AuditJson)]
    json: bool,
}

impl AuditArgs {
    pub fn run(self) -> Result {
        let cases: Vec<Case> = input::own_tests(&self.paths)?
            .into_iter()
            .map(|test| test.case)
            .collect();
        let gaps = audit::gaps(&cases);
        let survivors: Vec<&Mistake> = gaps
            .iter()
            .filter_map(|&gap| {
                if let AuditGoal::Catches(mistake) = gap {
                    Some(mistake)
                } else {
                    None
                }
            })
            .collect();
        let [endings, limits] = [SituationGroup::Ending, SituationGroup::Limit].map(|group| {
            let missing = |&gap| match gap {
                AuditGoal::Shows(situation) if situation.group() == group => Some(situation),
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
            let all = Mistake::all().len();
            let mut parts = vec![
                CoverageNote::Catches(Count::of(&cases), all - survivors.len(), all).localised()
                    + "\n",
            ];
            parts.extend(list(
                CoverageNote::Survivors,
                survivors.iter().copied().map(mistakes::described),
            ));
            parts.extend(list(CoverageNote::NoEnding, endings));
            parts.extend(list(CoverageNote::NoLimit, limits));
            parts.extend(list(CoverageNote::Written, written));
            parts.extend(
                (self.out.is_none() && !gaps.is_empty())
                    .then(|| CoverageNote::AddOut.localised() + "\n"),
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

/// Saves cases that close `gaps` in `folder`, and returns their paths.
fn write(folder: &Path, gaps: &[AuditGoal]) -> std::result::Result<Vec<String>, WriteNote> {
    let saved = audit::closing(gaps)
        .into_iter()
        .map(|case| save::finding(folder, "audit", case, solve(case)));
    let paths = saved
        .map(|path| path.map(|path| path.display().to_string()))
        .collect::<std::io::Result<_>>();
    paths.map_err(|error| WriteNote::CannotInFolder(folder.into(), system_error(&error)))
}

/// Formats `items` as an indented list under `heading`. Returns `None` if there are no items.
fn list(heading: CoverageNote, items: impl IntoIterator<Item = impl Say>) -> Option<String> {
    let lines: String = items
        .into_iter()
        .map(|item| format!("  {}\n", item.localised()))
        .collect();
    (!lines.is_empty()).then(|| format!("{}\n{lines}", heading.localised()))
}

/// Returns the name of an ending or a limit in `--json`. Programs read these names, so they must not change when the
/// wording of the report does.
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
