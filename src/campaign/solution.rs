//! The examination of an outside solution: as the judge runs it, then under the sanitizers.

use std::sync::Arc;
use std::time::Duration;

use super::{ALSO_EXTRA_OUTPUT, Examination, Plan};
use crate::program::{Program, Solution, Trouble};
use crate::subject::{Progress, Verdict, interrupt};

/// Sanitized runs are slow, and undefined behaviour shows early.
const SANITIZED_CASES: usize = 1_000;
const SANITIZED_TIME: Duration = Duration::from_secs(5);

pub fn examine(solution: &Solution, plan: &Plan<'_>, progress: &dyn Progress) -> Examination {
    progress.tell(format_args!("building"));
    let program = match Program::prepare(solution, plan.options) {
        Ok(program) => program,
        Err(Trouble::NotRun(message)) => return Examination::untested(Verdict::NotRun, message),
        Err(Trouble::Compile { message, notes }) => {
            return Examination { notes, ..Examination::untested(Verdict::CompileError, message) };
        }
    };
    let mut examination = plan.run(program.team(plan.jobs), (plan.batches)(), plan.time, true, progress);
    if plan.options.sanitize && !interrupt::raised() {
        match examination.verdict {
            Verdict::Ok | Verdict::ExtraOutput => {
                search_sanitized(&program, plan, progress, &mut examination)
            }
            Verdict::NotRun => {}
            Verdict::WrongAnswer if examination.diagnosis.is_some() => {}
            _ => ask_sanitizers(&program, plan, progress, &mut examination),
        }
    }
    examination.notes.splice(..0, program.notes());
    examination
}

fn sanitized(
    program: &Program,
    plan: &Plan<'_>,
    progress: &dyn Progress,
    notes: &mut Vec<String>,
) -> Option<Arc<Program>> {
    progress.tell(format_args!("building with the sanitizers"));
    let built = program.sanitized(plan.options)?;
    if let Err(Trouble::NotRun(cause) | Trouble::Compile { message: cause, .. }) = &built {
        let cause = cause.lines().next().unwrap_or_default();
        notes.push(format!(
            "The sanitizers could not be used, so undefined behaviour was not looked for: {cause}"
        ));
    }
    built.ok()
}

fn search_sanitized(
    program: &Program,
    plan: &Plan<'_>,
    progress: &dyn Progress,
    examination: &mut Examination,
) {
    let Some(sanitized) = sanitized(program, plan, progress, &mut examination.notes) else { return };
    let batches = (plan.batches)().take(if plan.seed.is_some() { SANITIZED_CASES } else { usize::MAX });
    let time = plan.time.map(|time| time.min(SANITIZED_TIME));
    let mut second = plan.run(sanitized.team(plan.jobs), Box::new(batches), time, true, progress);
    if second.verdict != Verdict::UndefinedBehaviour {
        examination
            .notes
            .push(format!("The sanitizers found no undefined behaviour in {} cases.", second.cases));
        return;
    }
    second.notes.push(format!(
        "Built as the judge builds it, it gave no wrong answer in {} cases.",
        examination.tally.cases
    ));
    if examination.verdict == Verdict::ExtraOutput {
        second.notes.push(ALSO_EXTRA_OUTPUT.into());
    }
    *examination = second;
}

/// A native crash has no line number of its own, but the sanitizers may know one.
fn ask_sanitizers(
    program: &Program,
    plan: &Plan<'_>,
    progress: &dyn Progress,
    examination: &mut Examination,
) {
    let Some(finding) = &examination.finding else { return };
    let Some(sanitized) = sanitized(program, plan, progress, &mut Vec::new()) else { return };
    let explanation = sanitized.explain(&finding.case);
    examination.notes.extend(
        explanation
            .map(|detail| format!("On this case the sanitizers report: {}", detail.replace('\n', " "))),
    );
}
