//! Examines snakediff's own engines, which run in this process under a watchdog. `UnderTest::examine` calls this for
//! the engines and for the fuzz targets.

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

/// Checks one game with both oracles, the differential and the metamorphic.
pub fn cross_check(game: &Game<'_>) -> PropertyResult {
    differential(game)?;
    metamorphic(game)
}

/// A cheaper [`cross_check`] for a search of many cases. The metamorphic relations cost six games, so they are checked
/// on only one case in six, and on one engine. The choice depends only on the case, so that a failure can be replayed.
pub fn sampled_cross_check(game: &Game<'_>) -> PropertyResult {
    differential(game)?;
    let is_in_sample = (game.answer() + u32::from(game.case.size())).is_multiple_of(6);
    if is_in_sample {
        metamorphic_for_one_engine(game)
    } else {
        Ok(())
    }
}

/// Checks `property` on the cases that `settings` selects, and shrinks any failure if `settings` allows it.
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
        // If an engine has died, its thread stays blocked, and `main` ends the process once the report is printed.
        watchdog.leave_dead_thread_waiting();
        Examination::from(result)
    };
    // Given cases are played in order on one thread, since a case may fail only after another.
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
        *stall = stalls::shrink_stall(stall, limit, time.start(interrupt::TOKEN), spinner);
        examination.notes.push(CheckNote::SmallerMayExist.into());
    }
    examination
}
