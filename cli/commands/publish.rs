//! The last steps of a subcommand: saving the failing case, printing the report, writing the HTML page and choosing the
//! exit status. `test`, `check` and `shrink` do all this through [`ReportFlags`]. `show` and `repro` use parts of it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use snakediff::internal::{CHECKOUT_COMMAND, Clock, TimeLimit};

use super::exit::{Exit, Result};
use super::{flags, locale, output};
use crate::examine::{Report, UnderTest};
use crate::interrupt;
use crate::output::html::{self, Section};
use crate::output::{json, save, terminal};
use crate::process::{WORK_CLOCK, command_line};
use crate::words::{Help, LeftOut, Localise, Remark, WriteNote, system_error};

#[derive(clap::Args)]
#[command(next_help_heading = Help::ReportingHeading.localised())]
pub struct ReportFlags {
    #[arg(long, value_name = "T", value_parser = flags::time, help = Help::ShrinkTime)]
    shrink_time: Option<Duration>,
    #[arg(long, value_name = "DIR", default_value = "snakediff-out", help = Help::Out)]
    pub out: PathBuf,
    #[arg(long, help = Help::Json)]
    pub json: bool,
    #[command(flatten)]
    pub page: PageFlags,
}

impl ReportFlags {
    /// Returns the time limit for shrinking. A time that the user gave is measured by the wall clock, and the default
    /// by the work clock.
    pub fn shrink_time(&self) -> TimeLimit {
        const DEFAULT: TimeLimit = WORK_CLOCK.limit(Duration::from_secs(10));
        self.shrink_time
            .map_or(DEFAULT, |time| Clock::Wall.limit(time))
    }

    /// Saves the report's failing case in the folder `out`, and records its path and a replay command that includes
    /// `flags`. A failure that depends on earlier games is not saved: its command repeats the whole run instead.
    pub fn save(
        &self,
        report: &mut Report,
        under_test: &UnderTest,
        out: &Path,
        mut flags: Vec<OsString>,
    ) {
        // JSON is the same in every language, so its replay command has no `--lang`.
        if !self.json {
            flags.extend(locale::flag());
        }
        let examination = &mut report.examination;
        let Some(finding) = &examination.finding else {
            return;
        };
        if finding.failure.flakiness.is_some() {
            report.replay = Some(repeat_command(report.seed));
            return;
        }
        match save::finding(
            out,
            &under_test.label(),
            &finding.case,
            finding.failure.expected,
        ) {
            Ok(path) => {
                report.replay = Some(under_test.replay_command(&path, flags));
                report.saved = Some(path);
            }
            Err(error) => examination
                .notes
                .push(WriteNote::CaseNotSaved(out.into(), system_error(&error)).into()),
        }
    }

    /// Renders `report` as JSON or for the terminal, according to `--json`.
    pub fn render(&self, report: &Report) -> String {
        if self.json {
            json::render(report)
        } else {
            terminal::render(report)
        }
    }

    /// Prints `text`, which is the rest of the output, writes the page for `--html`, and returns the exit status.
    pub fn finish(&self, reports: &[Report], left_out: &[LeftOut], text: &str) -> Result {
        let exit = conclude(reports, text)?;
        self.page.write(left_out, || {
            reports.iter().map(Section::of_report).collect()
        })?;
        Ok(exit)
    }
}

/// Returns a command that repeats this run, with `--seed` added if the seed was chosen at random.
fn repeat_command(seed: Option<u64>) -> String {
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if let Some(seed) = seed
        && !words
            .iter()
            .any(|word| word.to_string_lossy().starts_with("--seed"))
    {
        words.extend(["--seed".into(), seed.to_string().into()]);
    }
    format!("{CHECKOUT_COMMAND} {}", command_line(&words))
}

/// Prints `text`, and returns the exit status for `reports`.
pub fn conclude(reports: &[Report], text: &str) -> Result {
    output::print_verdict(text)?;
    let examinations = || reports.iter().map(|report| &report.examination);
    if interrupt::raised() && examinations().all(|examination| examination.finding.is_none()) {
        return Ok(Exit::Interrupted);
    }
    Ok(examinations()
        .map(|examination| examination.verdict.into())
        .max()
        .unwrap_or(Exit::NothingWrong))
}

#[derive(clap::Args)]
pub struct PageFlags {
    #[arg(long, value_name = "FILE", help = Help::Html)]
    html: Option<PathBuf>,
}

impl PageFlags {
    /// Returns an error if the path of `--html` cannot name a file, or names a file that is neither empty nor an
    /// earlier page. The subcommands also call this before they start, so that no work is wasted.
    pub fn check(&self) -> Result<()> {
        let Some(path) = &self.html else {
            return Ok(());
        };
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(Path::is_file) {
            return Err(WriteNote::Cannot(path.clone(), WriteNote::PageNeedsName.into()).into());
        }
        if path.is_file() {
            let mut start = Vec::new();
            let read = File::open(path).and_then(|file| {
                file.take(html::SIGNATURE.len() as u64)
                    .read_to_end(&mut start)
            });
            if read.is_err() || !(start.is_empty() || start == html::SIGNATURE.as_bytes()) {
                return Err(WriteNote::NotOurPage(path.clone()).into());
            }
        }
        Ok(())
    }

    /// Writes the page, if `--html` was given. Only then is `sections` called.
    pub fn write(
        &self,
        left_out: &[LeftOut],
        sections: impl FnOnce() -> Vec<Section>,
    ) -> Result<()> {
        let Some(path) = &self.html else {
            return Ok(());
        };
        self.check()?;
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| save::replacing(path, html::page(&sections(), left_out).as_bytes()));
        written.map_err(|error| WriteNote::Cannot(path.clone(), system_error(&error)))?;
        output::remark(Remark::Page, path);
        Ok(())
    }
}
