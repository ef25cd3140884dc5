//! The examination of an outside solution.

use snakediff::internal::{Examination, Report, Verdict, interrupt};

use super::{Outcome, Score, Settings, non_starter, own_tests, search};
use crate::program::{Program, Solution, Trouble};
use crate::spinner::Spinner;
use crate::words::{Doing, Message, RunNote, Untestable};

pub fn examine(
    solution: &Solution,
    name: String,
    settings: &Settings,
    spinner: &Spinner,
) -> Outcome {
    let report = |examination| Report::new(name.clone(), settings.cases.seed(), examination);
    spinner.show(Doing::Building);
    let program = match Program::prepare(solution, settings.options) {
        Ok(program) => program,
        Err(trouble) => return report(untested(trouble)).into(),
    };
    let failed = own_tests::failed(&program, &settings.own_tests, spinner);
    let mut examination = search::verdict(&program, &failed, settings, spinner);
    if let Some(breakdown) = program.breakdown() {
        return report(untested(Trouble::not_run(Untestable::CannotRun(
            breakdown.clone(),
        ))))
        .into();
    }
    if examination.verdict == Verdict::Ok && interrupt::raised() {
        examination.verdict = Verdict::Interrupted;
    }
    examination.notes.splice(
        ..0,
        program
            .draft()
            .map(|draft| draft.notes.clone())
            .unwrap_or_default(),
    );

    let failure = examination.finding.as_ref().map(|finding| &finding.failure);
    examination
        .notes
        .extend(program.version_note(failure).map(Message::from));
    if program.has_lost_its_worker(settings.options) {
        examination.notes.push(RunNote::LostWorker.into());
    }

    let mut outcome = Outcome::from(report(examination));
    let total = settings.own_tests.len();
    if total > 0 && !interrupt::raised() {
        let score = Score {
            total,
            failed: failed.iter().map(|test| test.name.clone()).collect(),
        };
        outcome
            .report
            .examination
            .notes
            .insert(0, own_tests::note(&score));
        outcome.own_tests = Some(score);
    }
    if !interrupt::raised() {
        note_whether_it_plays(&program, &mut outcome);
    }
    if outcome.report.examination.verdict == Verdict::Ok {
        outcome.usage = program.usage();
    }
    outcome.source = program.draft().map(|draft| draft.original.clone());
    outcome.program = outcome
        .report
        .examination
        .finding
        .is_some()
        .then_some(program);
    outcome
}

/// A program that never gets as far as a game has no board, no name and no condition.
fn note_whether_it_plays(program: &Program, outcome: &mut Outcome) {
    let Report {
        examination,
        never_plays,
        cause,
        ..
    } = &mut outcome.report;
    let Some(finding) = &examination.finding else {
        return;
    };
    if let Some(sentences) = non_starter::cause(program, finding) {
        examination.diagnosis.theories.clear();
        examination.condition = None;
        outcome.non_starter = sentences.first().cloned();
        *never_plays = true;
        *cause = Some(Message::joined(" ", sentences));
    } else if examination.verdict == Verdict::RuntimeError
        && examination.diagnosis.theories.is_empty()
    {
        *never_plays = non_starter::crashes_in_every_game(program);
    }
}

fn untested(trouble: Trouble) -> Examination {
    match trouble {
        _ if interrupt::raised() => Examination::new(Verdict::Interrupted),
        Trouble::NotRun(obstacle) => Examination::untested(Verdict::NotRun, obstacle),
        Trouble::Compile { obstacle, notes } => Examination {
            notes,
            ..Examination::untested(Verdict::CompileError, obstacle)
        },
    }
}
