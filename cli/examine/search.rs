//! The search for a case that an outside program fails.
//!
//! The cases run in warm workers if the program has them, and a pass is then rechecked on a sample in fresh processes.
//! `solution` calls this for the user's program, and `edited_copy` for a candidate fix.

use std::time::Duration;

use snakediff::internal::{CaseBatch, CheckPlan, Clock, SearchBudget, gauntlet};

use super::Examination;
use super::{CaseSelection, OwnTest, Settings, sanitizers};
use crate::interrupt;
use crate::process::WORK_CLOCK;
use crate::program::{Program, Runner, Start};
use crate::spinner::Spinner;
use crate::verdict::Verdict;
use crate::words::RunNote;

/// The most cases that are rerun in fresh processes after a pass in warm workers. A fault that shows in half of all
/// processes survives this many runs only once in millions.
const COLD_SAMPLE: usize = 24;
/// The most work that those reruns may take.
const COLD_SAMPLE_WORK: Duration = Duration::from_secs(6);

/// Searches for a failing case, and then for undefined behaviour if the sanitizers are enabled. `failed` holds the
/// user's own tests that the program fails.
pub fn examine(
    program: &Program,
    failed: &[&OwnTest],
    settings: &Settings,
    spinner: &Spinner,
) -> Examination {
    let mut examination = search(program, failed, settings, spinner);
    if settings.options.sanitize && !interrupt::raised() {
        sanitizers::look_for_undefined_behaviour(program, settings, spinner, &mut examination);
    }
    examination
}

/// Searches with the program built as the judge would build it, starting with the user's tests that it fails.
fn search(
    program: &Program,
    failed: &[&OwnTest],
    settings: &Settings,
    spinner: &Spinner,
) -> Examination {
    let numbers = program
        .prepared()
        .map(|prepared| prepared.numbers())
        .unwrap_or_default();
    let first: Vec<_> = failed
        .iter()
        .map(|test| CaseBatch::One(test.case.clone()))
        .collect();
    let given = first.len() + settings.cases.given_first();
    let mut budget = settings.budget;
    // The fixed cases (the gauntlet) always run in full, unless the user has set a wall-clock limit.
    if !matches!(budget.time.map(|limit| limit.clock), Some(Clock::Wall)) {
        budget.at_least = given + gauntlet().len();
    }
    let batches = Box::new(first.into_iter().chain(settings.cases.batches(&numbers)));
    let run = |plan: CheckPlan, start| {
        Examination::from(plan.run(
            &mut Runner::one_per_job(program, start, settings.jobs),
            spinner,
        ))
    };
    let mut examination = run(settings.plan_within(budget, batches), Start::Warm);
    let fixed_cases =
        (examination.tally.cases + examination.tally.unchecked).saturating_sub(given as u64);
    if examination.cut_short && fixed_cases < gauntlet().len() as u64 && !interrupt::raised() {
        let note = RunNote::FixedCasesCutShort(fixed_cases, gauntlet().len());
        examination.notes.push(note.into());
    }
    if examination.verdict != Verdict::Ok || program.shortcuts.worker().is_none() {
        return examination;
    }

    // All runs in one worker share a hash seed and memory addresses, so a pass may be luck. A sample of the cases
    // therefore runs again in fresh processes.
    let tried: Vec<_> = settings
        .cases
        .batches(&numbers)
        .take(60.min(examination.cases as usize))
        .collect();
    let sample: Vec<_> = match settings.cases {
        CaseSelection::Given(_) => tried
            .iter()
            .cycle()
            .take(tried.len().clamp(COLD_SAMPLE / 3, COLD_SAMPLE))
            .cloned()
            .collect(),
        _ => tried
            .into_iter()
            .rev()
            .step_by(2)
            .take(settings.share_of(COLD_SAMPLE))
            .collect(),
    };
    let budget = SearchBudget::within(Some(WORK_CLOCK.limit(COLD_SAMPLE_WORK)));
    let plan = settings.plan_within(budget, Box::new(sample.into_iter()));
    let cold = run(plan, Start::Cold);
    match cold.verdict {
        Verdict::Ok => examination,
        verdict if cold.finding.is_none() => Examination {
            verdict,
            ..examination
        },
        _ => Examination {
            cases: examination.cases,
            ..cold
        },
    }
}
