//! The examination of the harness's own engines, which run in this process.

use snakediff::Case;
use snakediff::internal::{
    Batch, Budget, Examination, Holds, InProcess, SearchNote, TIME_FOR_A_CALL, Verdict,
    differential, games_in_a_row,
};

use super::{Cases, Settings, stalls};
use crate::spinner::Spinner;
use crate::words::{Count, Covered};

pub fn examine(
    property: fn(&Case) -> Holds,
    settings: &Settings,
    spinner: &Spinner,
) -> Examination {
    let limit = settings.options.time_limit.unwrap_or(TIME_FOR_A_CALL);
    let run = |property: fn(&Case) -> Holds, batches, budget, jobs| {
        let team = (0..jobs).map(|_| InProcess::new(property)).collect();
        let (examination, watchdog) =
            settings
                .plan_within(budget, batches)
                .run_watched(team, limit, spinner.shared());
        // After a death, `main` ends the process once the report is printed.
        watchdog.keep_waiting();
        examination
    };
    // Given cases are played in their order, since one may fail only after another.
    let jobs = if matches!(settings.cases, Cases::Given(_)) {
        1
    } else {
        settings.jobs
    };
    let mut examination = run(property, settings.cases.batches(&[]), settings.budget, jobs);

    if matches!(settings.cases, Cases::Thorough { .. }) && examination.verdict == Verdict::Ok {
        let in_a_row = run(
            differential,
            Box::new(games_in_a_row().map(Batch::One)),
            Budget::ALL,
            1,
        );
        if in_a_row.verdict == Verdict::Ok {
            examination
                .notes
                .push(Covered::InARow(Count(in_a_row.cases)).into());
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
        .filter(|finding| finding.failure.stall.is_some());
    if let (Some(stall), Some(time)) = (stall, settings.shrink_time) {
        *stall = stalls::shrunk(stall, limit, time.start(), spinner);
        examination.notes.push(SearchNote::SmallerMayExist.into());
    }
    examination
}
