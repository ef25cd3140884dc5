//! What a command is asked to test, and the plan for testing it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::flags::{self, Running};
use super::progress::Spinner;
use crate::campaign::{Candidate, Plan};
use crate::fuzzing::{self, ShrinkerCheck, Target};
use crate::mistakes::Mistake;
use crate::oracle::{Checks, CrossCheck};
use crate::program::Solution;
use crate::report::Report;
use crate::subject::interrupt;

/// The subject of `repro`, `shrink` and `show`.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Choice {
    /// Use a mistake from the catalogue, which `snakediff mistakes` lists
    #[arg(long, value_name = "NAME", value_parser = flags::mistake(), hide_possible_values = true)]
    pub mistake: Option<&'static Mistake>,
    /// Use a solution's source file
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Use a command that reads standard input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Choice {
    pub fn chosen(&self) -> Option<Chosen> {
        let file = self.solution.clone().map(Solution::File);
        let command = (!self.command.is_empty()).then(|| Solution::Command(self.command.clone()));
        self.mistake.map(Chosen::mistake).or(file.or(command).map(Chosen::solution))
    }
}

#[derive(Clone)]
pub struct Chosen {
    candidate: Candidate,
    pub name: String,
    /// For the names of saved files.
    pub label: String,
    /// What picks this subject in `repro`, after the file.
    words: Vec<String>,
}

impl Chosen {
    pub fn engines() -> Self {
        let candidate = Candidate::Own(|| Box::new(CrossCheck::new(Checks::All)));
        Self { candidate, name: "engines".into(), label: "engines".into(), words: Vec::new() }
    }

    pub fn mistake(mistake: &'static Mistake) -> Self {
        let name = mistake.name.clone();
        Self {
            candidate: Candidate::Mistake(mistake),
            label: name.clone(),
            words: vec!["--mistake".into(), name.clone()],
            name,
        }
    }

    pub fn solution(solution: Solution) -> Self {
        let text = |word: &std::ffi::OsStr| word.to_string_lossy().into_owned();
        let (name, label, words) = match &solution {
            Solution::File(path) => {
                let name = text(path.as_os_str());
                (
                    name.clone(),
                    text(path.file_stem().unwrap_or_default()),
                    vec!["--solution".into(), as_argument(path)],
                )
            }
            Solution::Command(words) => {
                let words: Vec<String> = words.iter().map(|word| text(word)).collect();
                (quoted(&words), "command".into(), [vec!["--".into()], words].concat())
            }
        };
        Self { candidate: Candidate::Solution(solution), name, label, words }
    }

    /// The check that a fuzz target makes of a case.
    pub fn target(target: Target) -> Result<Self, String> {
        let (name, candidate) = match target {
            Target::Planted => return fuzzing::planted_mistake().map(Self::mistake),
            Target::Differential | Target::Parse => {
                ("engines", Candidate::Own(|| Box::new(CrossCheck::new(Checks::LockStep))))
            }
            Target::Metamorphic => {
                ("engines", Candidate::Own(|| Box::new(CrossCheck::new(Checks::Relations))))
            }
            Target::Shrink => ("shrinker", Candidate::Own(|| Box::new(ShrinkerCheck::default()))),
        };
        Ok(Self {
            candidate,
            name: name.into(),
            label: name.into(),
            words: vec!["--target".into(), target.name()],
        })
    }

    pub fn replay_command(&self, file: &Path, running: Running) -> String {
        quoted(
            &[
                vec!["snakediff".into(), "repro".into(), as_argument(file)],
                running.words(),
                self.words.clone(),
            ]
            .concat(),
        )
    }

    pub fn examine(&self, plan: &Plan<'_>) -> Report {
        static HANDLER: Once = Once::new();
        // Without the handler Ctrl-C still ends the program, only less tidily.
        HANDLER.call_once(|| _ = ctrlc::set_handler(interrupt::raise));
        let examination = plan.examine(&self.candidate, &Spinner::start(&self.name));
        Report::new(self.name.clone(), plan.seed, examination)
    }
}

/// A path that cannot be taken for a flag.
fn as_argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
