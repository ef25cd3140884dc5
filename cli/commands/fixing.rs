//! The checklist of rules and the search for a fix, as `test` and `repro` offer it.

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
    /// The flags that make a replay tell as much as this run, and no more.
    pub fn words(&self) -> Vec<OsString> {
        let flags = [(self.hint, "--hint"), (self.unconfined, "--unconfined")];
        let given = flags.into_iter().filter(|&(is_given, _)| is_given);
        given.map(|(_, flag)| flag.into()).collect()
    }

    fn will_search(&self, report: &Report) -> bool {
        self.fix_time != Some(Duration::ZERO)
            && !interrupt::raised()
            && examine::may_get_fix(report)
    }

    /// Prints what is known and then `prints`, looks for a fix, and returns the rest of the report.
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
        // A name that the fix may contradict waits for it, and so does any advice.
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

    /// Looks for a fix, and saves the fixed copy in `out`.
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
                let saved = save::fixed_copy(out, &prepared.origin, &fix.patch.bytes);
                fix.saved = Some(
                    saved.map_err(|error| FixNote::NotSaved(out.into(), system_error(&error))),
                );
            }
        }
        self.hide_diagnosis_if_hint(report);
    }

    /// With `--hint` no mistake is named, and so none is drawn or advised on.
    pub fn hide_diagnosis_if_hint(&self, report: &mut Report) {
        if self.hint {
            report.examination.diagnosis = Diagnosis::default();
        }
    }
}

/// Adds the checklist to the outcome of a program that failed, and saves the game of each failed rule in `out`.
pub fn check_rules(report: &mut Report, label: &str, out: &Path) {
    report.rules = examine::checklist(report);
    for result in &mut report.rules {
        if let RuleMark::Failed(finding, saved) = &mut result.mark {
            // The line holds without its file, and the report has a note if the counterexample could not be saved.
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
