//! [`UnderTest`] is what a command is asked to test. It starts the right kind of examination, and writes the command
//! lines that a report suggests.

use std::ffi::OsString;
use std::path::Path;

use snakediff::internal::{CHECKOUT_COMMAND, FaultySubject, Mistake};

use super::Examination;
use super::target::Target;
use super::{Report, Settings, engines, solution};
use crate::process::command_line;
use crate::program::Solution;
use crate::spinner::Spinner;
use crate::words::Message;

/// The subject that the user has chosen.
#[derive(Clone)]
pub enum UnderTest {
    /// snakediff's own engines.
    Engines,
    /// The check that one of the fuzz targets runs on a case.
    Target(Target),
    /// A mistake from the catalogue, simulated in this process.
    Mistake(&'static Mistake),
    /// An outside program, given as a file or as a command.
    Solution(Solution),
}

impl UnderTest {
    /// The subject that a fuzz target tests. For `planted` it is the mistake that an environment variable chooses, and
    /// an unknown name there is an error.
    pub fn of_target(target: Target) -> Result<Self, Message> {
        if target == Target::Planted {
            Ok(Self::Mistake(Mistake::planted()?))
        } else {
            Ok(Self::Target(target))
        }
    }

    /// The subject's name in a report.
    pub fn name(&self) -> String {
        match self {
            Self::Target(Target::Shrink) => "shrinker".into(),
            Self::Engines | Self::Target(_) => "engines".into(),
            Self::Mistake(mistake) => mistake.name.into(),
            Self::Solution(Solution::File(path)) => path.display().to_string(),
            Self::Solution(Solution::Command(words)) => command_line(words),
        }
    }

    /// A short name for the subject, for use in the names of saved files.
    pub fn label(&self) -> String {
        match self {
            Self::Solution(Solution::File(path)) => {
                path.file_stem().unwrap_or_default().display().to_string()
            }
            Self::Solution(Solution::Command(_)) => "command".into(),
            _ => self.name(),
        }
    }

    /// The command that runs the case in `file` again, with `flags`.
    pub fn replay_command(&self, file: &Path, flags: Vec<OsString>) -> String {
        let choice: Vec<OsString> = match self {
            Self::Engines => Vec::new(),
            Self::Target(target) => vec!["--target".into(), target.name().into()],
            Self::Mistake(mistake) => vec!["--mistake".into(), mistake.name.into()],
            Self::Solution(Solution::File(path)) => vec!["--solution".into(), as_argument(path)],
            Self::Solution(Solution::Command(words)) => ["--".into()]
                .into_iter()
                .chain(words.iter().cloned())
                .collect(),
        };
        // snakediff's own code fails only if it has been edited, so the replay must run from the checkout.
        let (tool, file) = match self {
            Self::Engines | Self::Target(_) => (
                CHECKOUT_COMMAND,
                std::path::absolute(file).unwrap_or(file.into()),
            ),
            _ => ("snakediff", file.into()),
        };
        format!(
            "{tool} repro {}",
            command_line(&[vec![as_argument(&file)], flags, choice].concat())
        )
    }

    /// The `snakediff test` command for this solution, with `flags`. `None` if the subject is not a solution.
    pub fn test_command(&self, flags: Vec<OsString>) -> Option<String> {
        let words = match self {
            Self::Solution(Solution::File(path)) => [vec![as_argument(path)], flags].concat(),
            Self::Solution(Solution::Command(words)) => {
                [&flags[..], &["--".into()], words].concat()
            }
            _ => return None,
        };
        Some(format!("snakediff test {}", command_line(&words)))
    }

    /// Tests the subject on the cases that `settings` selects, and returns the report.
    pub fn examine(&self, settings: &Settings, spinner: &Spinner) -> Report {
        let examination = match *self {
            Self::Solution(ref solution) => {
                return solution::examine(solution, self.name(), settings, spinner);
            }
            Self::Engines if settings.cases.seed().is_some() => {
                engines::examine(engines::sampled_cross_check, settings, spinner)
            }
            Self::Engines => engines::examine(engines::cross_check, settings, spinner),
            Self::Target(target) => engines::examine(target.property(), settings, spinner),
            Self::Mistake(mistake) => {
                let mut subjects =
                    Vec::from_iter((0..settings.jobs).map(|_| FaultySubject::new(mistake.fault)));
                let plan = settings.plan(settings.cases.batches(&[]));
                let mut examination = Examination::from(plan.run(&mut subjects, spinner));
                if examination.finding.is_some() {
                    examination.diagnosis = mistake.into();
                }
                examination
            }
        };
        Report::new(self.name(), settings.cases.seed(), examination)
    }
}

/// Returns `path` as a command-line argument, with `./` in front if it could be mistaken for a flag.
fn as_argument(path: &Path) -> OsString {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_a_flag {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}
