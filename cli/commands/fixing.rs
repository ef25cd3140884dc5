//! The checklist of rules and the search for a fix, as `test` and `repro` offer it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use snakediff::internal::{Diagnosis, interrupt};

use super::exit::Result;
use super::{flags, output};
use crate::examine::{self, FixOptions, FixResult, Mark, Outcome, Settings};
use crate::output::{save, terminal};
use crate::spinner::Spinner;
use crate::words::{FixNote, Help, system_error};

#[derive(clap::Args)]
pub struct Fixing {
    #[arg(long, value_name = "T", value_parser = flags::time, help = Help::FixTime)]
    fix_time: Option<Duration>,
    #[arg(long, help = Help::Hint)]
    hint: bool,
    #[arg(long, help = Help::Unconfined)]
    unconfined: bool,
}

impl Fixing {
    /// The flags that make a replay tell as much as this run, and no more.
    pub fn words(&self) -> Vec<OsString> {
        let flags = [(self.hint, "--hint"), (self.unconfined, "--unconfined")];
        let given = flags.into_iter().filter(|&(is_given, _)| is_given);
        given.map(|(_, flag)| flag.into()).collect()
    }

    fn will_search(&self, outcome: &Outcome) -> bool {
        self.fix_time != Some(Duration::ZERO)
            && !interrupt::raised()
            && examine::may_get_fix(outcome)
    }

    /// Prints what is known and then `prints`, looks for a fix, and returns the rest of the report.
    pub fn search_aloud(
        &self,
        outcome: &mut Outcome,
        settings: &Settings,
        out: &Path,
        prints: &str,
    ) -> Result<String> {
        if !self.will_search(outcome) {
            self.keep_secrets(outcome);
            return Ok(terminal::render(outcome) + prints);
        }
        // A name that the fix may contradict waits for it, and so does any advice.
        let diagnosis = outcome.report.examination.diagnosis.clone();
        let mut faults = diagnosis.theories.iter().flat_map(|theory| &theory.faults);
        let name_waits =
            self.hint || faults.any(|&fault| !examine::kinds_against(fault).is_empty());
        if name_waits {
            outcome.report.examination.diagnosis = Diagnosis::default();
        }
        outcome.report.gives_advice = false;
        output::print_verdict(&(terminal::render(outcome) + prints))?;
        outcome.report.examination.diagnosis = diagnosis;
        self.search(outcome, settings, out);
        Ok(terminal::sequel(outcome, name_waits))
    }

    /// Looks for a fix, and saves the fixed copy in `out`.
    pub fn search(&self, outcome: &mut Outcome, settings: &Settings, out: &Path) {
        let will_search = self.will_search(outcome);
        let Some(program) = outcome.program.take().filter(|_| will_search) else {
            return self.keep_secrets(outcome);
        };
        let spinner = Spinner::start(&outcome.report.subject);
        let options = FixOptions {
            time: self.fix_time,
            may_run_unconfined: self.unconfined,
        };
        outcome.fix_result = examine::find_fix(outcome, &program, settings, options, &spinner);
        outcome.report.gives_advice = outcome.fix().is_none();
        if let (Some(FixResult::Found(fix)), Some(draft)) =
            (&mut outcome.fix_result, program.draft())
        {
            let theories = &mut outcome.report.examination.diagnosis.theories;
            theories.retain(|theory| !theory.faults.iter().any(|&fault| fix.rules_out(fault)));
            fix.is_hint = self.hint;
            if !self.hint {
                let saved = save::fixed_copy(out, &draft.origin, &fix.patch.bytes);
                fix.saved = Some(
                    saved.map_err(|error| FixNote::NotSaved(out.into(), system_error(&error))),
                );
            }
        }
        self.keep_secrets(outcome);
    }

    /// With `--hint` no mistake is named, and so none is drawn or advised on.
    pub fn keep_secrets(&self, outcome: &mut Outcome) {
        if self.hint {
            outcome.report.examination.diagnosis = Diagnosis::default();
        }
    }
}

/// Adds the checklist to the outcome of a program that failed, and saves the game of each failed rule in `out`.
pub fn check_rules(outcome: &mut Outcome, label: &str, out: &Path) {
    outcome.rules = examine::checklist(outcome);
    for result in &mut outcome.rules {
        if let Mark::Failed(finding, saved) = &mut result.mark {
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
