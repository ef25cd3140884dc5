//! What a command is asked to test.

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

#[derive(Clone)]
pub enum UnderTest {
    Engines,
    /// The check that a fuzz target makes of a case.
    Target(Target),
    Mistake(&'static Mistake),
    Solution(Solution),
}

impl UnderTest {
    pub fn of_target(target: Target) -> Result<Self, Message> {
        if target == Target::FaultySubject {
            Ok(Self::Mistake(Mistake::planted()?))
        } else {
            Ok(Self::Target(target))
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Target(Target::Shrink) => "shrinker".into(),
            Self::Engines | Self::Target(_) => "engines".into(),
            Self::Mistake(mistake) => mistake.name.into(),
            Self::Solution(Solution::File(path)) => path.display().to_string(),
            Self::Solution(Solution::Command(words)) => command_line(words),
        }
    }

    /// For the names of saved files.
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
        // The harness's own code fails only where it has been edited, which is in a checkout.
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

    /// The command that searches for a case that a solution fails, with `flags`.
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

/// A path that cannot be taken for a flag.
fn as_argument(path: &Path) -> OsString {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_a_flag {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}
