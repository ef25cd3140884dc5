use std::path::{Path, PathBuf};

use super::replaying::Replaying;
use super::{Error, Exit, Result, input, output, publish};
use crate::report::{Report, json, text};
use crate::subject::{Verdict, interrupt};

/// Run saved cases or fuzzer files again
///
/// The subject is the three engines, unless a flag or a fuzzer file's folder names another.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff repro snakediff-out/my-1.in --solution my.py
  snakediff repro fuzz/artifacts/planted/crash-*")]
pub struct Args {
    /// Text cases, libFuzzer artifacts or corpus files, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a line, one for each subject
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    replaying: Replaying,
}

impl Args {
    pub fn run(self) -> Result {
        let is_case =
            |file: &Path| file.extension().is_none_or(|extension| extension == "in" || extension == "txt");
        let (mut reports, mut exit) = (Vec::<Report>::new(), Exit::NothingWrong);
        for path in &self.files {
            for file in input::files_at(path, is_case) {
                let is_hopeless = reports.last().is_some_and(|report| report.examination.trouble.is_some());
                if is_hopeless || interrupt::raised() {
                    break;
                }
                match self.replaying.format.open(&file).and_then(|file| self.replaying.examine(&file, None)) {
                    Ok((_, report)) => reports.push(report),
                    Err(Error::Message(message)) => {
                        output::remark("error", &message);
                        exit = Exit::Unusable;
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        let text = if self.json {
            reports = by_subject(reports);
            reports.iter().map(json::render).collect()
        } else {
            reports.iter().map(text::render).collect::<Vec<_>>().join("\n")
        };
        Ok(publish::conclude(&reports, &text)?.max(exit))
    }
}

/// One report for each subject: its first failure, with a note for each later one.
fn by_subject(reports: Vec<Report>) -> Vec<Report> {
    let mut merged: Vec<Report> = Vec::new();
    for mut report in reports {
        match merged.iter_mut().find(|earlier| earlier.subject == report.subject) {
            None => merged.push(report),
            Some(earlier) if earlier.examination.verdict == Verdict::Ok => {
                report.examination.cases += earlier.examination.cases;
                *earlier = report;
            }
            Some(_) if report.examination.verdict == Verdict::Ok => {}
            Some(earlier) => {
                let (file, verdict) = (report.file.unwrap_or_default(), report.examination.verdict);
                earlier.examination.notes.push(format!("It also fails on {file}: {verdict}."));
            }
        }
    }
    merged
}
