//! What the commands that start from a file share.

use std::time::Duration;

use super::Result;
use super::flags::{self, Running};
use super::input::{CaseFile, Format};
use super::subject::{Choice, Chosen};
use crate::campaign::{Examination, Plan};
use crate::case::Case;
use crate::fuzzing::{self, Target};
use crate::generate::Batch;
use crate::report::Report;
use crate::subject::{Verdict, panics};

#[derive(clap::Args)]
pub struct Replaying {
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub running: Running,
}

impl Replaying {
    pub fn examine(&self, file: &CaseFile, shrink_time: Option<Duration>) -> Result<(Chosen, Report)> {
        let chosen = self.choice.chosen();
        let of_reader = chosen.is_none() && file.target == Some(Target::Parse);
        let subject = match chosen {
            Some(chosen) => chosen,
            None => file.target.map_or(Ok(Chosen::engines()), Chosen::target)?,
        };
        let mut report = if of_reader {
            check_reader(&file.input.bytes)
        } else {
            self.run(&subject, &file.cases()?, shrink_time)
        };
        report.file = Some(file.input.name.clone());
        report.examination.notes.splice(..0, file.note());
        Ok((subject, report))
    }

    pub fn run(&self, subject: &Chosen, cases: &[Case], shrink_time: Option<Duration>) -> Report {
        subject.examine(&Plan {
            batches: &|| Box::new(Vec::from(cases).into_iter().map(Batch::One)),
            seed: None,
            time: None,
            jobs: flags::cores().min(4),
            shrink_time,
            options: self.running.options(),
        })
    }
}

/// The check of the `parse` target, whose bytes need not be a case at all.
fn check_reader(bytes: &[u8]) -> Report {
    let examination = match panics::catch(|| fuzzing::check_reader(bytes)) {
        Ok(Ok(())) => Examination::new(Verdict::Ok),
        Ok(Err(problem)) => Examination { notes: vec![problem], ..Examination::new(Verdict::RuleBroken) },
        Err(panic) => {
            Examination { notes: vec![panic.to_string()], ..Examination::new(Verdict::RuntimeError) }
        }
    };
    Report::new("reader".into(), None, Examination { cases: 1, ..examination })
}
