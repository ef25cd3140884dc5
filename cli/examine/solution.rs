//! Examines an outside program from start to finish. `UnderTest::examine` calls this.

use super::Examination;
use super::own_tests::OwnTestScore;
use super::{Report, Settings, own_tests, search, startup_problem};
use crate::interrupt;
use crate::program::{PrepareError, Program, Solution};
use crate::spinner::Spinner;
use crate::verdict::Verdict;
use crate::words::{Activity, Message, RunNote, Untestable};

/// Builds the solution, runs the user's own tests, searches for a failing case, and returns the report. A program that
/// failed is kept in the report, for the checklist and the search for a fix.
pub fn examine(
    solution: &Solution,
    name: String,
    settings: &Settings,
    spinner: &Spinner,
) -> Report {
    let new_report = |examination| Report::new(name.clone(), settings.cases.seed(), examination);
    spinner.show(Activity::Building);
    let program = match Program::prepare(solution, settings.options) {
        Ok(program) => program,
        Err(error) => return new_report(untested(error)),
    };
    let failed = own_tests::failed(&program, &settings.own_tests, spinner);
    let mut examination = search::examine(&program, &failed, settings, spinner);
    if let Some(run_error) = program.run_error() {
        return new_report(untested(PrepareError::not_run(Untestable::CannotRun(
            run_error.clone(),
        ))));
    }
    if examination.verdict == Verdict::Ok && interrupt::raised() {
        examination.verdict = Verdict::Interrupted;
    }
    examination.notes.splice(
        ..0,
        program
            .prepared()
            .map(|prepared| prepared.notes.clone())
            .unwrap_or_default(),
    );

    let failure = examination.finding.as_ref().map(|finding| &finding.failure);
    examination
        .notes
        .extend(program.version_note(failure).map(Message::from));
    if program.has_lost_its_worker(settings.options) {
        examination.notes.push(RunNote::LostWorker.into());
    }

    let mut report = new_report(examination);
    let total = settings.own_tests.len();
    if total > 0 && !interrupt::raised() {
        let score = OwnTestScore {
            total,
            failed: failed.iter().map(|test| test.name.clone()).collect(),
        };
        report.examination.notes.insert(0, own_tests::note(&score));
        report.own_tests = Some(score);
    }
    if !interrupt::raised() {
        note_whether_it_plays(&program, &mut report);
    }
    if report.examination.verdict == Verdict::Ok {
        report.usage = program.usage();
    }
    report.source = program.prepared().map(|prepared| prepared.original.clone());
    report.program = report.examination.finding.is_some().then_some(program);
    report
}

/// Records in `report` whether a failing program never gets as far as a game. The report on such a program draws no
/// board. If a startup problem explains the failure, any named mistake and failure condition are dropped too.
fn note_whether_it_plays(program: &Program, report: &mut Report) {
    let examination = &mut report.examination;
    let Some(finding) = &examination.finding else {
        return;
    };
    if let Some(sentences) = startup_problem::explain(program, finding) {
        examination.diagnosis.theories.clear();
        examination.condition = None;
        report.startup_problem = sentences;
        report.never_plays = true;
    } else if examination.verdict == Verdict::RuntimeError
        && examination.diagnosis.theories.is_empty()
    {
        report.never_plays = startup_problem::crashes_in_every_game(program);
    }
}

/// The examination of a program that could not be built or run.
fn untested(error: PrepareError) -> Examination {
    match error {
        _ if interrupt::raised() => Examination::new(Verdict::Interrupted),
        PrepareError::NotRun(obstacle) => Examination::untested(Verdict::NotRun, obstacle),
        PrepareError::Compile { obstacle, notes } => Examination {
            notes,
            ..Examination::untested(Verdict::CompileError, obstacle)
        },
    }
}
