//! The `repro` subcommand: runs saved cases or fuzzer files again, without searching for new cases or shrinking. The
//! reports of the files are merged by subject, and a solution that fails also gets the checklist of rules and a search
//! for a fix.

use std::fmt::Write;
use std::path::PathBuf;

use snakediff::Case;
use snakediff::internal::{ShownResult, an_engine_has_died};

use super::exit::{Error, Exit, Result};
use super::fixing::{self, FixFlags};
use super::from_file::CaseFileFlags;
use super::input::CaseFile;
use super::{examining, locale, output, publish};
use crate::examine::{OwnTest, Report, Settings, UnderTest};
use crate::interrupt;
use crate::output::{json, terminal};
use crate::process::command_line;
use crate::program::Program;
use crate::verdict::Verdict;
use crate::words::{About, Count, Help, Localise, Message, Next, ReadNote, Remark, ShowNote};
use crate::{files, text};

#[derive(clap::Args)]
#[command(about = About::Repro, long_about = About::Repro.and(About::ReproMore))]
#[command(after_help = About::Examples("
  snakediff repro snakediff-out/my-1.in --solution my.py
  snakediff repro snakediff-out/my-1.in --solution my.py --prints
  snakediff repro fuzz/artifacts/planted/crash-*"))]
pub struct ReproArgs {
    #[arg(value_name = "FILE", required = true, help = Help::SavedFiles)]
    files: Vec<PathBuf>,
    #[arg(long, help = Help::Json)]
    json: bool,
    #[arg(long, conflicts_with_all = ["json", "mistake"], requires = "SubjectFlags", help = Help::Prints)]
    prints: bool,
    #[arg(long, value_name = "DIR", default_value = "snakediff-out", help = Help::OutForCopy)]
    out: PathBuf,
    #[command(flatten)]
    fixing: FixFlags,
    #[command(flatten)]
    from_file: CaseFileFlags,
}

/// A file, and the cases to run from it.
type OpenedFile = (CaseFile, Vec<Case>);

impl ReproArgs {
    pub fn run(mut self) -> Result {
        self.from_file.check_solution()?;
        let (mut opened, mut exit) = (Vec::<OpenedFile>::new(), Exit::NothingWrong);
        for path in files::case_files(&self.files) {
            let file = self.from_file.format.open(&path);
            match file.and_then(|file| self.from_file.cases(&file).map(|cases| (file, cases))) {
                Ok(file) => opened.push(file),
                Err(Error::Message(message)) => {
                    output::remark(Remark::Error, &message);
                    exit = Exit::Unusable;
                }
                Err(error) => return Err(error),
            }
        }
        for (number, version) in self.from_file.each_version().into_iter().enumerate() {
            if number > 0 && !self.json {
                output::print_verdict("\n")?;
            }
            self.from_file = version;
            exit = exit.max(self.report(&opened)?);
        }
        Ok(exit)
    }

    /// Runs the subject on all the files, prints the reports, and returns the exit status.
    fn report(&self, opened: &[OpenedFile]) -> Result {
        let reports = self.examine(opened)?;
        let mut reports = if self.json {
            by_subject(reports)
        } else {
            with_passes_summed_up(reports)
        };
        self.suggest_next_command(&mut reports, opened);
        let Some((first, others)) = reports.split_first_mut() else {
            return publish::conclude(&[], "");
        };
        others
            .iter_mut()
            .for_each(|other| self.fixing.hide_diagnosis_if_hint(other));
        // Failures come first in `reports`. A fix is searched for the first, and must pass the cases of every file.
        let own_tests = opened.iter().flat_map(|(file, cases)| {
            cases.iter().map(|case| OwnTest {
                name: file.content.name.clone(),
                case: case.clone(),
            })
        });
        let settings = Settings {
            own_tests: own_tests.collect(),
            ..self.from_file.settings(Vec::new(), None)
        };
        let label = self
            .from_file
            .subject
            .under_test()
            .map(|subject| subject.label());
        fixing::check_rules(first, &label.unwrap_or_default(), &self.out);
        let text = if self.json {
            self.fixing.search(first, &settings, &self.out);
            reports.iter().map(json::render).collect()
        } else {
            let prints = self
                .prints(opened)
                .map_or(String::new(), |prints| format!("\n{prints}"));
            let first = self
                .fixing
                .print_and_search(first, &settings, &self.out, &prints)?;
            let reports = std::iter::once(first).chain(others.iter().map(terminal::render));
            reports.collect::<Vec<_>>().join("\n")
        };
        publish::conclude(&reports, &text)
    }

    /// Suggests a command to run next, if the only report is a pass. Passing a few given cases shows little, and it
    /// shows nothing about the user's solution if none was named.
    fn suggest_next_command(&self, reports: &mut [Report], opened: &[OpenedFile]) {
        let [report] = reports else { return };
        if !is_pass(report) {
            return;
        }
        let lang = if self.json {
            Vec::new()
        } else {
            locale::flag()
        };
        report.next = match self.from_file.subject.under_test() {
            Some(subject) => {
                let flags = [
                    self.from_file.running.to_arguments(),
                    self.fixing.to_arguments(),
                    lang,
                ]
                .concat();
                subject.test_command(flags).map(Next::Search)
            }
            // A user who gives a fuzzer's file, or names a target, means to test the engines and not a solution.
            None if opened.iter().any(|(file, _)| file.target.is_some()) => None,
            None => {
                let words: Vec<_> = self.files.iter().map(Into::into).chain(lang).collect();
                Some(Next::GiveSolution(format!(
                    "snakediff repro {}",
                    command_line(&words)
                )))
            }
        };
    }

    /// Returns a report for each file, or a single report if a solution shows no failure on any of several files.
    fn examine(&self, opened: &[OpenedFile]) -> Result<Vec<Report>> {
        // A solution is expensive to build and start, so it first gets the cases of all the files at once.
        if let (Some(solution @ UnderTest::Solution(_)), 2..) =
            (self.from_file.subject.under_test(), opened.len())
        {
            let all = opened.iter().flat_map(|(_, cases)| cases.clone()).collect();
            let mut report = examining::examine(&solution, &self.from_file.settings(all, None));
            if report.examination.finding.is_none() {
                report.file = Some(ReadNote::Files(Count::of(opened)).into());
                let differences = opened
                    .iter()
                    .filter_map(|(file, cases)| file.difference_from_the_judges(cases));
                if report.examination.verdict == Verdict::Ok {
                    report.examination.notes.extend(differences.take(3));
                }
                return Ok(vec![report]);
            }
        }
        let files = opened
            .iter()
            .take_while(|_| !interrupt::raised() && !an_engine_has_died());
        files
            .map(|(file, cases)| self.from_file.examine(file, cases.clone(), None))
            .collect()
    }

    /// For `--prints`: runs the solution once on each case, and returns what it wrote to standard output and standard
    /// error. Returns `None` without the flag, or if there is no solution that can be run.
    fn prints(&self, opened: &[OpenedFile]) -> Option<String> {
        let UnderTest::Solution(solution) = self
            .from_file
            .subject
            .under_test()
            .filter(|_| self.prints)?
        else {
            return None;
        };
        let program = Program::prepare(&solution, self.from_file.running.options()).ok()?;
        let mut shown = String::new();
        for (file, cases) in opened {
            for (case, number) in cases
                .iter()
                .zip(1_u64..)
                .take_while(|_| !interrupt::raised())
            {
                let run = program.run_once(&case.to_string()).ok()?;
                let name = Message::from(ReadNote::CaseOf(number, file.content.name.clone()));
                for (heading, capture) in [
                    (ShowNote::Stdout(name.clone()), run.stdout),
                    (ShowNote::Stderr(name), run.stderr),
                ] {
                    let mut lines: Vec<String> =
                        capture.text().lines().map(text::verbatim).collect();
                    lines.extend(lines.is_empty().then(|| ShownResult::Nothing.localised()));
                    let _ = writeln!(
                        shown,
                        "{}\n{}",
                        text::plain(&heading.localised()),
                        lines.join("\n")
                    );
                }
            }
        }
        Some(shown)
    }
}

fn is_pass(report: &Report) -> bool {
    report.examination.verdict == Verdict::Ok
}

/// Merges reports for the terminal. Those that did not pass come first, unchanged. Then each subject gets one report
/// that sums up its passes.
fn with_passes_summed_up(reports: Vec<Report>) -> Vec<Report> {
    let (passes, failures): (Vec<_>, Vec<_>) = reports.into_iter().partition(is_pass);
    let mut sums: Vec<(Report, u64)> = Vec::new();
    for pass in passes {
        let Some((sum, files)) = sums.iter_mut().find(|(sum, _)| sum.subject == pass.subject)
        else {
            sums.push((pass, 1));
            continue;
        };
        *files += 1;
        sum.file = Some(ReadNote::Files(Count(*files)).into());
        let (total, more) = (&mut sum.examination, pass.examination);
        total.cases += more.cases;
        total.search_time += more.search_time;
        for note in more.notes {
            if !total.notes.contains(&note) {
                total.notes.push(note);
            }
        }
    }
    failures
        .into_iter()
        .chain(sums.into_iter().map(|(sum, _)| sum))
        .collect()
}

/// Merges reports for JSON, into one for each subject: its first failure if it has one, with a note for each later
/// failure.
fn by_subject(reports: Vec<Report>) -> Vec<Report> {
    let mut merged: Vec<Report> = Vec::new();
    for mut report in reports {
        match merged
            .iter_mut()
            .find(|earlier| earlier.subject == report.subject)
        {
            None => merged.push(report),
            Some(earlier) if is_pass(earlier) => {
                let (before, now) = (&earlier.examination, &mut report.examination);
                now.cases += before.cases;
                now.notes.extend(
                    before
                        .notes
                        .iter()
                        .filter(|note| !now.notes.contains(note))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
                *earlier = report;
            }
            Some(_) if is_pass(&report) => {}
            Some(earlier) => {
                let verdict = report.examination.verdict;
                earlier.examination.notes.extend(
                    report
                        .file
                        .map(|file| ShowNote::AlsoFails(file, verdict).into()),
                );
            }
        }
    }
    merged
}
