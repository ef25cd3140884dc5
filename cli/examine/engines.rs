//! The examination of the harness's own engines, which run in this process.

use std::path::Path;
use std::time::Duration;

use snakediff::Case;
use snakediff::internal::{
    Batch, Budget, Deadline, Examination, Finding, Holds, InProcess, SearchNote, TIME_FOR_A_CALL,
    Verdict, differential, games_in_a_row, shrink,
};

use super::{Cases, Settings};
use crate::process::{self, Allowance, End, Launch, Stop};
use crate::spinner::Spinner;
use crate::words::{Count, Covered};

/// Many times what a process takes to start and play the longest game.
const TIME_FOR_A_PROCESS: Duration = Duration::from_millis(60);

pub fn examine(
    property: fn(&Case) -> Holds,
    settings: &Settings,
    spinner: &Spinner,
) -> Examination {
    let limit = settings.options.time_limit.unwrap_or(TIME_FOR_A_CALL);
    let run = |property: fn(&Case) -> Holds, batches, budget, jobs| {
        let team = (0..jobs).map(|_| InProcess::new(property)).collect();
        settings
            .plan_within(budget, batches)
            .run_watched(team, limit, spinner.shared())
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

    let hang = examination
        .finding
        .as_ref()
        .filter(|finding| finding.failure.verdict == Verdict::Timeout);
    if let (Some(hang), Some(time)) = (hang, settings.shrink_time) {
        let smaller = smaller_hang(hang, time.start(), spinner);
        if smaller != hang.case {
            let confirmed = run(
                differential,
                Box::new([Batch::One(smaller)].into_iter()),
                Budget::ALL,
                1,
            );
            if confirmed.verdict == Verdict::Timeout {
                examination.finding = confirmed.finding;
            }
        }
        examination.notes.push(SearchNote::SmallerMayExist.into());
    }
    examination
}

/// A thread that hangs cannot be stopped, so each candidate is played in a process of its own.
fn smaller_hang(hang: &Finding, deadline: Deadline, spinner: &Spinner) -> Case {
    let Ok(tool) = std::env::current_exe() else {
        return hang.case.clone();
    };
    let engine = &hang.failure.kind;
    let launch = Launch::new(
        vec![
            tool.into(),
            "solve".into(),
            "--engine".into(),
            engine.into(),
        ],
        Path::new("."),
    );
    let hangs = |case: &Case| {
        let run = process::run(
            &launch,
            &case.to_string(),
            Allowance::new(TIME_FOR_A_PROCESS, 1 << 30),
        )
        .ok()?;
        matches!(run.end, End::Stopped(Stop::Cpu | Stop::Idle)).then(|| hang.failure.clone())
    };
    shrink(hang, deadline, spinner, hangs).case
}
