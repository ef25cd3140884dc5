//! The search for a fix, as `test` and `repro` offer it.

use std::path::Path;
use std::time::Duration;

use super::flags;
use crate::examine::{self, FixResult, Outcome, Settings};
use crate::output::save;
use crate::spinner::Spinner;
use crate::words::{FixNote, Help, system_error};

#[derive(clap::Args)]
pub struct Fixing {
    #[arg(long, value_name = "T", value_parser = flags::time, help = Help::FixTime)]
    fix_time: Option<Duration>,
}

impl Fixing {
    /// Looks for a fix, and saves the fixed copy in `out`.
    pub fn search(&self, outcome: &mut Outcome, settings: &Settings, out: &Path) {
        let Some(program) = outcome.program.take() else {
            return;
        };
        outcome.fix_result = examine::find_fix(
            outcome,
            &program,
            settings,
            self.fix_time,
            &Spinner::start(&outcome.report.subject),
        );
        outcome.report.has_fix = outcome.fix().is_some();
        if let (Some(FixResult::Fixed(fix)), Some(draft)) =
            (&mut outcome.fix_result, program.draft())
        {
            let theories = &mut outcome.report.examination.diagnosis.theories;
            theories.retain(|theory| !theory.faults.iter().any(|&fault| fix.rules_out(fault)));
            match save::fixed_copy(out, &draft.origin, &fix.patch.bytes) {
                Ok(path) => fix.saved = Some(path),
                Err(error) => {
                    let note = FixNote::NotSaved(out.into(), system_error(&error));
                    outcome.report.examination.notes.push(note.into());
                }
            }
        }
    }
}
