use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{self, Running, Search};
use super::publish::Publishing;
use super::subject::Chosen;
use super::{Result, input, output};
use crate::campaign::Plan;
use crate::generate::Batch;
use crate::program::{Language, Solution};
use crate::report::table;
use crate::subject::{Verdict, interrupt};

const DEFAULT_CASES: u64 = 2_000;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input that breaks a solution, and the reason
///
/// Builds C, C++, Java, Python, JavaScript or Rust as the judge would, and tries 2,000 cases or
/// searches for 10 s, whichever ends first. This is not a sandbox: run only code that you trust.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff test my.py
  snakediff test study-group/ --html report.html
  snakediff test --time 1m -- ruby my.rb")]
pub struct Args {
    /// Source files, or folders of them
    #[arg(value_name = "SOLUTION", required_unless_present = "command")]
    solutions: Vec<PathBuf>,
    /// Any command that reads standard input and prints the answer
    #[arg(last = true, conflicts_with = "solutions")]
    command: Vec<OsString>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let solutions = self.solutions();
        let seed = self.search.seed.unwrap_or_else(flags::random_seed);
        let (cases, time) = self.search.budget(DEFAULT_CASES, Some(DEFAULT_TIME));
        let plan = Plan {
            batches: &|| Box::new(Batch::for_solutions(seed, cases)),
            seed: Some(seed),
            time,
            jobs: self.search.jobs(),
            shrink_time: Some(self.publishing.shrink_time),
            options: self.running.options(),
        };
        let has_table = solutions.len() > 1 || self.solutions.iter().any(|path| path.is_dir());
        let has_table = has_table && !self.publishing.json;

        let mut reports = Vec::new();
        for solution in solutions.into_iter().take_while(|_| !interrupt::raised()) {
            let subject = Chosen::solution(solution);
            let mut report = subject.examine(&plan);
            if report.examination.verdict == Verdict::Ok {
                report
                    .examination
                    .notes
                    .push("A pass is no proof: only the cases tried are known to work.".into());
            }
            self.publishing.save(&mut report, &subject, self.running);
            let rule = if has_table { format!("{}\n", "-".repeat(80)) } else { String::new() };
            let printed = output::print(&(self.publishing.render(&report) + &rule));
            reports.push(report);
            match printed {
                Err(super::Error::ClosedPipe) => break,
                printed => printed?,
            }
        }
        self.publishing.finish(&reports, &if has_table { table::solutions(&reports) } else { String::new() })
    }

    fn solutions(&self) -> Vec<Solution> {
        if self.solutions.is_empty() {
            return vec![Solution::Command(self.command.clone())];
        }
        let sources = |path: &PathBuf| input::files_at(path, |file| Language::of(file).is_some());
        self.solutions.iter().flat_map(sources).map(Solution::File).collect()
    }
}
