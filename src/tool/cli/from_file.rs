//! What the commands that start from a case file share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{self, Running};
use super::input::{CaseFile, Format};
use super::{Result, examining};
use crate::harness::api::solve;
use crate::harness::campaign::{Budget, Examination};
use crate::harness::case::Case;
use crate::harness::fuzzing::reader;
use crate::harness::generate;
use crate::harness::mistakes::Mistake;
use crate::harness::report::Report;
use crate::harness::subject::{Verdict, panics};
use crate::tool::examine::{Cases, Examinee, Outcome, Settings, Target};
use crate::tool::program::Solution;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct SubjectFlags {
    /// Use a mistake from the catalogue, which `snakediff mistakes` lists
    #[arg(long, value_name = "NAME", value_parser = flags::mistake(), hide_possible_values = true)]
    mistake: Option<&'static Mistake>,
    /// Use a solution's source file
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Use a command that reads standard input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl SubjectFlags {
    pub fn examinee(&self) -> Option<Examinee> {
        let file = self.solution.clone().map(Solution::File);
        let command = (!self.command.is_empty()).then(|| Solution::Command(self.command.clone()));
        self.mistake.map(Examinee::Mistake).or(file.or(command).map(Examinee::Solution))
    }
}

#[derive(clap::Args)]
pub struct FromFile {
    #[command(flatten)]
    pub subject: SubjectFlags,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub running: Running,
}

impl FromFile {
    pub fn examinee(&self, file: &CaseFile) -> Result<Examinee> {
        let implied = || file.target.map_or(Ok(Examinee::Engines), Examinee::of_target);
        Ok(self.subject.examinee().map_or_else(implied, Ok)?)
    }

    /// The cases of `file`. It has none if it is there to test the reader.
    pub fn cases(&self, file: &CaseFile) -> Result<Vec<Case>> {
        let is_for_reader = self.subject.examinee().is_none() && file.target == Some(Target::Parse);
        if is_for_reader { Ok(Vec::new()) } else { file.cases() }
    }

    pub fn examine(
        &self,
        file: &CaseFile,
        cases: Vec<Case>,
        shrink_time: Option<Duration>,
    ) -> Result<Outcome> {
        let foreign = file.foreign_target.as_ref().filter(|_| self.subject.examinee().is_none());
        let mut outcome = match (foreign, &cases[..]) {
            (_, []) => check_reader(&file.content.bytes).into(),
            (Some(target), [case, ..]) => return Ok(not_ours(target, case).into()),
            _ => examining::examine(&self.examinee(file)?, &self.settings(cases, shrink_time)),
        };
        outcome.report.file = Some(file.content.name.clone());
        let examination = &mut outcome.report.examination;
        examination.notes.splice(..0, file.note());
        if examination.verdict == Verdict::Ok && file.is_target_a_guess && self.subject.examinee().is_none() {
            examination.notes.extend(other_targets_that_fail(file));
        }
        Ok(outcome)
    }

    pub fn settings(&self, cases: Vec<Case>, shrink_time: Option<Duration>) -> Settings {
        Settings {
            cases: Cases::Given(cases),
            own_tests: Vec::new(),
            budget: Budget::ALL,
            jobs: flags::cores().min(4),
            shrink_time,
            options: self.running.options(),
            shown: None,
        }
    }
}

/// For the file of a target in somebody's own crate, whose code is out of reach.
fn not_ours(target: &str, case: &Case) -> Report {
    let trouble = format!(
        "The target {target} is not one of snakediff's own, so your code was not run.\n\
         If it takes a snakediff::Case, this is the case. The right answer is {}.\n\n{}",
        solve(case),
        case.to_string().trim_end()
    );
    Report::new(target.into(), None, Examination::untested(Verdict::NotRun, trouble))
}

/// For a fuzzer's file that has been moved out of its target's folder.
fn other_targets_that_fail(file: &CaseFile) -> impl Iterator<Item = String> {
    let (name, bytes) = (&file.content.name, &file.content.bytes);
    let case = generate::from_bytes(bytes);
    let fails = move |target: &Target| match target {
        Target::Parse => check_reader(bytes).examination.verdict != Verdict::Ok,
        _ => target.subject().is_ok_and(|mut subject| subject.judge(&case).is_some()),
    };
    let note = move |target: Target| {
        format!("{name} fails the target {0}. To see how, add --target {0}", target.name())
    };
    Target::ALL.into_iter().filter(fails).map(note)
}

/// The check of the `parse` target, whose bytes need not be a case at all.
fn check_reader(bytes: &[u8]) -> Report {
    let examination = match panics::catch(|| reader::check(bytes)) {
        Ok(Ok(())) => Examination::new(Verdict::Ok),
        Ok(Err(problem)) => Examination { notes: vec![problem], ..Examination::new(Verdict::RuleBroken) },
        Err(panic) => {
            Examination { notes: vec![panic.to_string()], ..Examination::new(Verdict::RuntimeError) }
        }
    };
    Report::new("reader".into(), None, Examination { cases: 1, ..examination })
}
