//! The examination of the harness's own engines, which run in this process.

use snakediff::internal::{
    CaseBatch, CheckNote, Game, InProcess, PropertyResult, SearchBudget, TIME_FOR_A_CALL,
    differential, games_in_a_row, metamorphic, metamorphic_for_one_engine,
};

use super::Examination;
use super::{CaseSelection, Settings, stalls};
use crate::interrupt;
use crate::spinner::Spinner;
use crate::verdict::Verdict;
use crate::words::{Count, CoverageNote};

/// Checks both oracles on one game.
pub fn cross_check(game: &Game<'_>) -> PropertyResult {
    differential(game)?;
    metamorphic(game)
}

/// A cheaper [`cross_check`] for a search of many cases. The relations cost six games, so only one case in six gets
/// them, and on one engine. The case itself decides whether it gets them, so that a failure can be replayed.
pub fn sampled_cross_check(game: &Game<'_>) -> PropertyResult {
    differential(game)?;
    let is_in_sample = (game.answer() + u32::from(game.case.size())).is_multiple_of(6);
    if is_in_sample {
        metamorphic_for_one_engine(game)
    } else {
        Ok(())
    }
}

pub fn examine(
    property: fn(&Game<'_>) -> PropertyResult,
    settings: &Settings,
    spinner: &Spinner,
) -> Examination {
    let limit = settings.options.time_limit.unwrap_or(TIME_FOR_A_CALL);
    let run = |property: fn(&Game<'_>) -> PropertyResult, batches, budget, jobs| {
        let subjects = (0..jobs).map(|_| InProcess::new(property)).collect();
        let (result, watchdog) =
            settings
                .plan_within(budget, batches)
                .run_watched(subjects, limit, spinner.shared());
        // After a death, `main` ends the process once the report is printed.
        watchdog.keep_waiting();
        Examination::from(result)
    };
    // Given cases are played in their order, since one may fail only after another.
    let jobs = if matches!(settings.cases, CaseSelection::Given(_)) {
        1
    } else {
        settings.jobs
    };
    let mut examination = run(property, settings.cases.batches(&[]), settings.budget, jobs);

    if matches!(settings.cases, CaseSelection::Thorough { .. })
        && examination.verdict == Verdict::Ok
    {
        let in_a_row = run(
            differential,
            Box::new(games_in_a_row().map(CaseBatch::One)),
            SearchBudget::ALL,
            1,
        );
        if in_a_row.verdict == Verdict::Ok {
            examination
                .notes
                .push(CoverageNote::InARow(Count(in_a_row.cases)).into());
        } else {
            examination = Examination {
                cases: examination.cases + in_a_row.cases,
                ..in_a_row
            };
        }
    }

    let stall = examination
        .finding
        .as_mut()
        .filter(|finding| finding.failure.stall().is_some());
    if let (Some(stall), Some(time)) = (stall, settings.shrink_time) {
        *stall = stalls::shrunk(stall, limit, time.start(interrupt::TOKEN), spinner);
        examination.notes.push(CheckNote::SmallerMayExist.into());
    }
    examination
}
