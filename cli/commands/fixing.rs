//! The search for a fix, as `test` and `repro` offer it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use snakediff::internal::{Diagnosis, interrupt};

use super::exit::Result;
use super::{flags, output};
use crate::examine::{self, FixOptions, FixResult, Outcome, Settings};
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

    /// Prints what is known, looks for a fix, and returns the rest of the report.
    pub fn search_aloud(
        &self,
        outcome: &mut Outcome,
        settings: &Settings,
        out: &Path,
    ) -> Result<String> {
        if !self.will_search(outcome) {
            self.keep_secrets(outcome);
            return Ok(terminal::render(outcome));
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
        output::print_verdict(&terminal::render(outcome))?;
        outcome.report.examination.diagnosis = diagnosis;
        self.search(outcome, settings, out);
        Ok(terminal::sequel(outcome, name_waits))
    }

    /// Looks for a fix or a step, and saves the edited copy in `out`.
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
        outcome.report.gives_advice = outcome.proposal().is_none();
        if let (Some(FixResult::Found(proposal)), Some(draft)) =
            (&mut outcome.fix_result, program.draft())
        {
            let theories = &mut outcome.report.examination.diagnosis.theories;
            theories.retain(|theory| !theory.faults.iter().any(|&fault| proposal.rules_out(fault)));
            proposal.is_hint = self.hint;
            if !self.hint {
                let label = if proposal.is_fix() { "fixed" } else { "step" };
                let saved = save::edited_copy(out, &draft.origin, label, &proposal.patch.bytes);
                proposal.saved = Some(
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
