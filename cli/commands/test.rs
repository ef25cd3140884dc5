use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use snakediff::internal::{Budget, Obstacle, Verdict, WIDTH, interrupt, wrap};

use super::exit::{Error, Result};
use super::fixing::Fixing;
use super::flags::{self, Running, Search};
use super::publish::Publishing;
use super::{examining, input, output};
use crate::examine::{Cases, Outcome, Settings, UnderTest};
use crate::files::Selection;
use crate::output::{table, terminal};
use crate::process::{self, WORK_CLOCK};
use crate::program::Solution;
use crate::words::{About, Help, LeftOut, Remark, RunNote, Said, Untestable};

/// 20 s of work, or 6 s once 5,000 cases are done. Every N, K, L and length has come with each death by about the 4,400th case.
const DEFAULT_BUDGET: Budget = Budget {
    enough: Some((5_000, WORK_CLOCK.limit(Duration::from_secs(6)))),
    ..Budget::within(Some(WORK_CLOCK.limit(Duration::from_secs(20))))
};

#[derive(clap::Args)]
#[command(about = About::Test, long_about = About::Test.and(About::TestMore))]
#[command(after_help = About::Examples("
  snakediff test my.py
  snakediff test study-group/ --tests cases/ --html report.html
  snakediff test --time 1m -- ruby my.rb"))]
pub struct Args {
    #[arg(value_name = "SOLUTION", required_unless_present = "command", help = Help::Solutions)]
    solutions: Vec<PathBuf>,
    #[arg(last = true, conflicts_with = "solutions", help = Help::AnyCommand)]
    command: Vec<OsString>,
    #[arg(long, value_name = "PATH", help = Help::Tests)]
    tests: Vec<PathBuf>,
    #[arg(long, help = Help::All)]
    all: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    fixing: Fixing,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let (count, budget) = self.search.budget(u64::MAX, DEFAULT_BUDGET);
        let settings = Settings {
            cases: Cases::Selected {
                first: Vec::new(),
                seed: self.search.seed.unwrap_or_else(flags::random_seed),
                count,
            },
            own_tests: input::own_tests(&self.tests)?,
            budget,
            jobs: self.search.jobs().min(process::most_jobs()),
            shrink_time: Some(self.publishing.shrink_time()),
            options: self.running.options(),
        };
        let (solutions, left_out) = self.solutions();
        if self.publishing.json {
            left_out
                .iter()
                .for_each(|note| output::remark(Remark::Note, note));
        }

        // Text about several files waits, so that the table can stand first.
        let has_table = !self.publishing.json
            && (self.solutions.len() > 1 || self.solutions.iter().any(|path| path.is_dir()));
        let mut outcomes = Vec::new();
        for solution in solutions.into_iter().take_while(|_| !interrupt::raised()) {
            let mut outcome = self.examine(solution, &settings, &left_out);
            let out = &self.publishing.out;
            let printed = if has_table {
                self.fixing.search(&mut outcome, &settings, out);
                Ok(())
            } else if self.publishing.json {
                self.fixing.search(&mut outcome, &settings, out);
                output::print(&self.publishing.render(&outcome))
            } else {
                if !outcomes.is_empty() {
                    output::print_verdict(&rule())?;
                }
                output::print(&self.fixing.search_aloud(&mut outcome, &settings, out)?)
            };
            outcomes.push(outcome);
            match printed {
                Err(Error::ClosedPipe) => break,
                printed => printed?,
            }
        }
        let text = if has_table {
            with_table(&outcomes, &left_out)
        } else {
            String::new()
        };
        self.publishing.finish(&outcomes, &text)
    }

    fn examine(&self, solution: Solution, settings: &Settings, left_out: &[LeftOut]) -> Outcome {
        let is_folder = matches!(&solution, Solution::File(path) if path.is_dir());
        let under_test = UnderTest::Solution(solution);
        let mut outcome = examining::examine(&under_test, settings);
        let examination = &mut outcome.report.examination;
        if examination.verdict == Verdict::Ok {
            examination.notes.push(RunNote::NoProof.into());
        } else if is_folder && !left_out.is_empty() {
            examination.obstacle = Some(Obstacle::new(Untestable::NoSolutionInFolder));
        }
        self.publishing.save(
            &mut outcome,
            &under_test,
            [self.running.words(), self.fixing.words()].concat(),
        );
        outcome
    }

    /// What to test, and notes on what was left out. A folder with nothing to test stands for itself.
    fn solutions(&self) -> (Vec<Solution>, Vec<LeftOut>) {
        if self.solutions.is_empty() {
            return (vec![Solution::Command(self.command.clone())], Vec::new());
        }
        let mut selection = Selection::default();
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

fn with_table(outcomes: &[Outcome], left_out: &[LeftOut]) -> String {
    let notes: String = left_out
        .iter()
        .map(|note| wrap(&crate::text::plain(&note.said()), WIDTH, "  "))
        .collect();
    let table = table::render(outcomes) + if notes.is_empty() { "" } else { "\n" } + &notes;
    let parts: Vec<_> = std::iter::once(table)
        .chain(outcomes.iter().map(terminal::render))
        .collect();
    parts.join(&rule())
}

/// The line between two reports.
fn rule() -> String {
    format!("{}\n", "-".repeat(WIDTH))
}
