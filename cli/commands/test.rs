//! The `test` subcommand: searches for a case that breaks each of the user's solutions. For each one it shrinks and
//! saves the failing case, runs the checklist of rules and searches for a fix. A run on a folder or on several files
//! ends with a table.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use snakediff::internal::SearchBudget;

use super::exit::{Error, Result};
use super::fixing::{self, FixFlags};
use super::flags::{self, RunFlags, SearchFlags};
use super::publish::ReportFlags;
use super::{examining, input, output};
use crate::examine::{CaseSelection, Report, Settings, UnderTest};
use crate::files::SolutionSelection;
use crate::interrupt;
use crate::output::{folder, terminal};
use crate::process::{self, WORK_CLOCK};
use crate::program::Obstacle;
use crate::program::Solution;
use crate::verdict::Verdict;
use crate::words::{About, Help, LeftOut, Remark, RunNote, Untestable};

/// The search budget without `--cases` or `--time`: 20 s of work, or 6 s once 5,000 cases are done. By about the
/// 4,400th case, every value of N, K, L and the snake's length has occurred with each kind of death.
const DEFAULT_BUDGET: SearchBudget = SearchBudget {
    enough: Some((5_000, WORK_CLOCK.limit(Duration::from_secs(6)))),
    ..SearchBudget::within(Some(WORK_CLOCK.limit(Duration::from_secs(20))))
};

#[derive(clap::Args)]
#[command(about = About::Test, long_about = About::Test.and(About::TestMore))]
#[command(after_help = About::Examples("
  snakediff test my.py
  snakediff test study-group/ --tests cases/ --html report.html
  snakediff test --time 1m -- ruby my.rb"))]
pub struct TestArgs {
    #[arg(value_name = "SOLUTION", required_unless_present = "command", help = Help::Solutions)]
    solutions: Vec<PathBuf>,
    #[arg(last = true, conflicts_with = "solutions", help = Help::AnyCommand)]
    command: Vec<OsString>,
    #[arg(long, value_name = "PATH", help = Help::Tests)]
    tests: Vec<PathBuf>,
    #[arg(long, requires = "tests", conflicts_with_all = ["cases", "time"], help = Help::OnlyTests)]
    only_tests: bool,
    #[arg(long, help = Help::All)]
    all: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    fixing: FixFlags,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    publishing: ReportFlags,
}

impl TestArgs {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let settings = self.settings()?;
        let (solutions, left_out) = self.solutions();
        if self.publishing.json {
            left_out
                .iter()
                .for_each(|note| output::remark(Remark::Note, note));
        }

        // The reports of several files are printed together at the end, so that a note that they share appears once.
        let has_table = !self.publishing.json
            && (self.solutions.len() > 1 || self.solutions.iter().any(|path| path.is_dir()));
        let mut reports = Vec::new();
        for solution in solutions.into_iter().take_while(|_| !interrupt::raised()) {
            let out = &self.folder_for(&solution);
            let mut report = self.examine(solution, &settings, &left_out, out);
            let printed = if has_table {
                self.fixing.search(&mut report, &settings, out);
                Ok(())
            } else if self.publishing.json {
                self.fixing.search(&mut report, &settings, out);
                output::print(&self.publishing.render(&report))
            } else {
                if !reports.is_empty() {
                    output::print_verdict(&terminal::rule())?;
                }
                output::print(
                    &self
                        .fixing
                        .print_and_search(&mut report, &settings, out, "")?,
                )
            };
            reports.push(report);
            match printed {
                Err(Error::ClosedPipe) => break,
                printed => printed?,
            }
        }
        let text = if has_table {
            folder::render(&mut reports, &left_out)
        } else {
            String::new()
        };
        self.publishing.finish(&reports, &left_out, &text)
    }

    fn settings(&self) -> Result<Settings> {
        let own_tests = input::own_tests(&self.tests)?;
        let (cases, budget) = if self.only_tests {
            (
                CaseSelection::Given(own_tests.iter().map(|test| test.case.clone()).collect()),
                SearchBudget::ALL,
            )
        } else {
            let (count, budget) = self.search.budget(u64::MAX, DEFAULT_BUDGET);
            let seed = self.search.seed.unwrap_or_else(flags::random_seed);
            (
                CaseSelection::Selected {
                    first: Vec::new(),
                    seed,
                    count,
                },
                budget,
            )
        };
        Ok(Settings {
            cases,
            own_tests,
            budget,
            jobs: self.search.jobs().min(process::most_jobs()),
            shrink_time: (!self.only_tests).then(|| self.publishing.shrink_time()),
            options: self.running.options(),
        })
    }

    /// Returns the folder for a solution's saved files. It is `--out`, plus the part of the solution's folder that the
    /// paths on the command line do not all share, so that different solutions' files stay apart.
    fn folder_for(&self, solution: &Solution) -> PathBuf {
        let folder_of = |path: &Path| {
            let folder = if path.is_dir() {
                path
            } else {
                path.parent().unwrap_or(path)
            };
            std::path::absolute(Path::new(".").join(folder)).unwrap_or_default()
        };
        let Solution::File(file) = solution else {
            return self.publishing.out.clone();
        };
        let (own, named) = (
            folder_of(file),
            Vec::from_iter(self.solutions.iter().map(|path| folder_of(path))),
        );
        let shared = own
            .ancestors()
            .find(|above| named.iter().all(|folder| folder.starts_with(above)));
        let below = own
            .components()
            .skip(shared.map_or(0, |shared| shared.components().count()));
        // Only plain names are kept, so that the result cannot lie outside `--out`.
        let mut out = self.publishing.out.clone();
        out.extend(below.filter(|part| matches!(part, Component::Normal(_))));
        out
    }

    /// Tests one solution, saves its failing case in `out`, and adds the checklist of rules.
    fn examine(
        &self,
        solution: Solution,
        settings: &Settings,
        left_out: &[LeftOut],
        out: &Path,
    ) -> Report {
        let is_folder = matches!(&solution, Solution::File(path) if path.is_dir());
        let under_test = UnderTest::Solution(solution);
        let mut report = examining::examine(&under_test, settings);
        let examination = &mut report.examination;
        if examination.verdict == Verdict::Ok {
            examination.notes.push(RunNote::NoProof.into());
        } else if is_folder && !left_out.is_empty() {
            examination.obstacle = Some(Obstacle::new(Untestable::NoSolutionInFolder));
        }
        self.publishing.save(
            &mut report,
            &under_test,
            out,
            [self.running.to_arguments(), self.fixing.to_arguments()].concat(),
        );
        if self.only_tests {
            // Dropping the program skips the checklist and the search for a fix.
            report.program = None;
        }
        fixing::check_rules(&mut report, &under_test.label(), out);
        report
    }

    /// Returns the solutions to test, and notes on the files that were left out. A folder with nothing to test is
    /// returned as a solution itself, so that it gets a report.
    fn solutions(&self) -> (Vec<Solution>, Vec<LeftOut>) {
        if self.solutions.is_empty() {
            return (vec![Solution::Command(self.command.clone())], Vec::new());
        }
        let mut selection = SolutionSelection::default();
        for path in &self.solutions {
            let before = selection.solutions.len();
            if !path.is_dir() {
                selection.solutions.push(path.clone());
            } else if self.all {
                selection.take_all(path);
            } else {
                selection.search(path);
            }
            if selection.solutions.len() == before {
                selection.solutions.push(path.clone());
            }
        }
        let notes = selection.notes();
        (
            selection
                .solutions
                .into_iter()
                .flat_map(|path| Solution::File(path).versions())
                .collect(),
            notes,
        )
    }
}
