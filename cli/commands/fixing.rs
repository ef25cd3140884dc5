//! Adds the checklist of rules and a fix to a report, for `test` and `repro`. `crate::examine` does the work. This
//! module applies the flags, saves the resulting files, and decides what is printed before the search for a fix and
//! what after.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use snakediff::internal::Diagnosis;

use super::exit::Result;
use super::{flags, output};
use crate::examine::{self, FixOptions, FixResult, Report, RuleMark, Settings};
use crate::interrupt;
use crate::output::{save, terminal};
use crate::spinner::Spinner;
use crate::words::{FixNote, Help, system_error};

#[derive(clap::Args)]
pub struct FixFlags {
    #[arg(long, value_name = "T", value_parser = flags::time, help = Help::FixTime)]
    fix_time: Option<Duration>,
    #[arg(long, help = Help::Hint)]
    hint: bool,
    #[arg(long, help = Help::Unconfined)]
    unconfined: bool,
}

impl FixFlags {
    /// Returns the flags to repeat in a suggested command, so that it reveals as much as this run and no more.
    pub fn to_arguments(&self) -> Vec<OsString> {
        let flags = [(self.hint, "--hint"), (self.unconfined, "--unconfined")];
        let given = flags.into_iter().filter(|&(is_given, _)| is_given);
        given.map(|(_, flag)| flag.into()).collect()
    }

    fn will_search(&self, report: &Report) -> bool {
        self.fix_time != Some(Duration::ZERO)
            && !interrupt::raised()
            && examine::may_get_fix(report)
    }

    /// Prints the report so far and then `prints` (the text for `--prints`), searches for a fix, and returns the rest
    /// of the report for the caller to print. If there will be no search, it prints nothing and returns all the text.
    pub fn print_and_search(
        &self,
        report: &mut Report,
        settings: &Settings,
        out: &Path,
        prints: &str,
    ) -> Result<String> {
        if !self.will_search(report) {
            self.hide_diagnosis_if_hint(report);
            return Ok(terminal::render(report) + prints);
        }
        // Advice is held back until the search ends, and so is the name of a mistake that the fix might rule out.
        let diagnosis = report.examination.diagnosis.clone();
        let mut faults = diagnosis.theories.iter().flat_map(|theory| &theory.faults);
        let name_waits =
            self.hint || faults.any(|&fault| !examine::kinds_against(fault).is_empty());
        if name_waits {
            report.examination.diagnosis = Diagnosis::default();
        }
        report.gives_advice = false;
        output::print_verdict(&(terminal::render(report) + prints))?;
        report.examination.diagnosis = diagnosis;
        self.search(report, settings, out);
        Ok(terminal::after_fix_search(report, name_waits))
    }

    /// Searches for a fix if the flags and the report allow it, and records the result in `report`. Drops the diagnosed
    /// mistakes that the fix rules out, and saves the fixed copy in `out` unless `--hint` was given.
    pub fn search(&self, report: &mut Report, settings: &Settings, out: &Path) {
        let will_search = self.will_search(report);
        let Some(program) = report.program.take().filter(|_| will_search) else {
            return self.hide_diagnosis_if_hint(report);
        };
        let spinner = Spinner::start(&report.subject);
        let options = FixOptions {
            time: self.fix_time,
            may_run_unconfined: self.unconfined,
        };
        report.fix_result = examine::find_fix(report, &program, settings, options, &spinner);
        report.gives_advice = report.fix().is_none();
        if let (Some(FixResult::Found(fix)), Some(prepared)) =
            (&mut report.fix_result, program.prepared())
        {
            let theories = &mut report.examination.diagnosis.theories;
            theories.retain(|theory| !theory.faults.iter().any(|&fault| fix.rules_out(fault)));
            fix.is_hint = self.hint;
            if !self.hint {
                let saved = save::fixed_copy(out, &prepared.user_path, &fix.patch.bytes);
                fix.saved = Some(
                    saved.map_err(|error| FixNote::NotSaved(out.into(), system_error(&error))),
                );
            }
        }
        self.hide_diagnosis_if_hint(report);
    }

    /// Clears the diagnosis if `--hint` was given, so that the report does not name, draw or advise on a mistake.
    pub fn hide_diagnosis_if_hint(&self, report: &mut Report) {
        if self.hint {
            report.examination.diagnosis = Diagnosis::default();
        }
    }
}

/// Adds the checklist of rules to the report of a program that failed, and saves the game of each failed rule in `out`.
pub fn check_rules(report: &mut Report, label: &str, out: &Path) {
    report.rules = examine::checklist(report);
    for result in &mut report.rules {
        if let RuleMark::Failed(finding, saved) = &mut result.mark {
            // An error is ignored. The checklist's line makes sense without its file, and the report already has a note
            // if the failing case could not be saved.
            *saved = save::rule_game(
                out,
                label,
                result.games.name,
                &finding.case,
                finding.failure.expected,
            )
            .ok();
        }
    }
}
