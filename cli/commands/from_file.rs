//! What `repro`, `shrink` and `show` share, since each starts from a case file. [`CaseFileFlags`] picks the subject,
//! from the flags or else from the file's fuzz target, and runs it on the file's cases.

use std::ffi::OsString;
use std::path::PathBuf;

use snakediff::internal::{
    Cause, Mistake, SearchBudget, TimeLimit, catch_panic, games_opened_by, reads_soundly,
};
use snakediff::{Case, solve};

use super::examining;
use super::exit::Result;
use super::flags::{self, RunFlags};
use super::input::{CaseFile, FuzzerFlags};
use crate::examine::Examination;
use crate::examine::{CaseSelection, Report, Settings, Target, UnderTest};
use crate::process;
use crate::program::Obstacle;
use crate::program::Solution;
use crate::verdict::Verdict;
use crate::words::{Help, Message, ReadNote, Untestable};

// The flags that name the subject to test. At most one may be given.
#[derive(clap::Args, Clone)]
#[group(multiple = false)]
pub struct SubjectFlags {
    #[arg(long, value_name = "NAME", value_parser = flags::mistake(), hide_possible_values = true, help = Help::Mistake)]
    mistake: Option<&'static Mistake>,
    #[arg(long, value_name = "FILE", display_order = 0, help = Help::Solution)]
    solution: Option<PathBuf>,
    #[arg(last = true, help = Help::Command)]
    command: Vec<OsString>,
}

impl SubjectFlags {
    /// Returns the subject that the flags name, if they name one.
    pub fn under_test(&self) -> Option<UnderTest> {
        let file = self.solution.clone().map(Solution::File);
        let command = (!self.command.is_empty()).then(|| Solution::Command(self.command.clone()));
        self.mistake
            .map(UnderTest::Mistake)
            .or(file.or(command).map(UnderTest::Solution))
    }
}

#[derive(clap::Args, Clone)]
pub struct CaseFileFlags {
    #[command(flatten)]
    pub subject: SubjectFlags,
    #[command(flatten)]
    pub running: RunFlags,
    #[command(flatten)]
    pub format: FuzzerFlags,
}

impl CaseFileFlags {
    /// Returns an error if `--solution` names a folder rather than one file.
    pub fn check_solution(&self) -> Result<()> {
        match &self.subject.solution {
            Some(path) if path.is_dir() => {
                Err(Untestable::FolderForOneFile(process::command_line(&[path.into()])).into())
            }
            _ => Ok(()),
        }
    }

    /// Returns a copy of these flags for each version of the solution. There is just one copy unless the solution is a
    /// document with several versions.
    pub fn each_version(&self) -> Vec<Self> {
        let Some(path) = &self.subject.solution else {
            return vec![self.clone()];
        };
        let with = |version| {
            let mut flags = self.clone();
            if let Solution::File(path) = version {
                flags.subject.solution = Some(path);
            }
            flags
        };
        Solution::File(path.clone())
            .versions()
            .into_iter()
            .map(with)
            .collect()
    }

    /// Returns the flags for the first version that fails on `cases`, or else for the last version. This is for the
    /// subcommands that report on only one subject.
    pub fn failing_version(&self, cases: &[Case]) -> Self {
        let versions = self.each_version();
        let fails = |flags: &&Self| {
            flags.subject.under_test().is_some_and(|under_test| {
                examining::examine(&under_test, &flags.settings(cases.into(), None))
                    .examination
                    .finding
                    .is_some()
            })
        };
        let (last, earlier) = versions.split_last().expect("there is a version");
        earlier.iter().find(fails).unwrap_or(last).clone()
    }

    /// Returns the subject to run on `file`: the one that the flags name, or else that of the file's fuzz target, or
    /// else the engines.
    pub fn under_test(&self, file: &CaseFile) -> Result<UnderTest> {
        let implied = || {
            file.target
                .map_or(Ok(UnderTest::Engines), UnderTest::of_target)
        };
        Ok(self.subject.under_test().map_or_else(implied, Ok)?)
    }

    /// Returns the cases to run from `file`. There are none when the `parse` target is run, since it tests the reader.
    pub fn cases(&self, file: &CaseFile) -> Result<Vec<Case>> {
        match (self.subject.under_test(), file.target) {
            (None, Some(Target::Parse)) => Ok(Vec::new()),
            // Play the same games as the fuzz target plays for this input.
            (None, Some(_)) if file.foreign_target.is_none() => {
                Ok(file.cases()?.iter().flat_map(games_opened_by).collect())
            }
            _ => file.cases(),
        }
    }

    /// Runs the subject on `cases`, which come from `file`, and returns the report with notes on how the file was read.
    /// With no cases, it checks the reader on the file's bytes instead.
    pub fn examine(
        &self,
        file: &CaseFile,
        cases: Vec<Case>,
        shrink_time: Option<TimeLimit>,
    ) -> Result<Report> {
        let foreign = file
            .foreign_target
            .as_ref()
            .filter(|_| self.subject.under_test().is_none());
        let mut report = match (foreign, &cases[..]) {
            (_, []) => check_reader(&file.content.bytes),
            (Some(target), [case, ..]) => return Ok(foreign_report(target, case)),
            _ => examining::examine(
                &self.under_test(file)?,
                &self.settings(cases.clone(), shrink_time),
            ),
        };
        report.file = Some(file.content.name.clone());
        let examination = &mut report.examination;
        examination.notes.splice(..0, file.note());
        if examination.verdict == Verdict::Ok
            && matches!(self.subject.under_test(), Some(UnderTest::Solution(_)))
        {
            examination
                .notes
                .extend(file.difference_from_the_judges(&cases));
        }
        if examination.verdict == Verdict::Ok
            && file.is_target_a_guess
            && self.subject.under_test().is_none()
        {
            examination
                .notes
                .extend(self.other_targets_that_fail(file, &cases));
        }
        Ok(report)
    }

    /// Returns a note for each fuzz target that fails on `file`. This helps with a fuzzer's file that has been moved
    /// out of its target's folder.
    fn other_targets_that_fail(&self, file: &CaseFile, cases: &[Case]) -> Vec<Message> {
        let settings = self.settings(cases.into(), None);
        let fails = |target: &Target| match (target, UnderTest::of_target(*target)) {
            (Target::Parse, _) => {
                check_reader(&file.content.bytes).examination.verdict != Verdict::Ok
            }
            (_, Ok(under_test)) => examining::examine(&under_test, &settings)
                .examination
                .finding
                .is_some(),
            (_, Err(_)) => false,
        };
        let note =
            |target: Target| ReadNote::FailsTarget(file.content.name.clone(), target.name()).into();
        Target::ALL.into_iter().filter(fails).map(note).collect()
    }

    /// Returns the settings that run exactly `cases`. A `shrink_time` of `None` leaves a failing case as it is.
    pub fn settings(&self, cases: Vec<Case>, shrink_time: Option<TimeLimit>) -> Settings {
        Settings {
            cases: CaseSelection::Given(cases),
            own_tests: Vec::new(),
            budget: SearchBudget::ALL,
            jobs: flags::cores().min(4).min(process::most_jobs()),
            shrink_time,
            options: self.running.options(),
        }
    }
}

/// Returns the report for a file from a fuzz target in the user's own crate. snakediff cannot run that code, so the
/// report only gives the case and its answer.
fn foreign_report(target: &str, case: &Case) -> Report {
    let obstacle = Obstacle::new(Untestable::ForeignTarget(target.into())).followed_by(
        Untestable::ForeignCase(solve(case), case.to_string().trim_end().into()),
    );
    Report::new(
        target.into(),
        None,
        Examination::untested(Verdict::NotRun, obstacle),
    )
}

/// Runs the check of the `parse` target on `bytes`, which need not be a case at all.
fn check_reader(bytes: &[u8]) -> Report {
    let examination = match catch_panic(|| reads_soundly(bytes)) {
        Ok(Ok(())) => Examination::new(Verdict::Ok),
        Ok(Err(problem)) => Examination {
            notes: vec![Message::quoting(problem)],
            ..Examination::new(Verdict::RuleBroken)
        },
        Err(panic) => Examination {
            notes: vec![Cause::Panic(panic).into()],
            ..Examination::new(Verdict::RuntimeError)
        },
    };
    Report::new(
        "reader".into(),
        None,
        Examination {
            cases: 1,
            ..examination
        },
    )
}
