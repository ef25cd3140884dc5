//! The examination of an outside solution.

use std::time::Duration;

use super::{Cases, Outcome, OwnTest, Settings, non_starter, sanitizers};
use crate::harness::campaign::{Budget, Examination, Plan};
use crate::harness::generate::Batch;
use crate::harness::report::{Inside, Report, counted};
use crate::harness::subject::{Progress, Subject, Verdict, interrupt};
use crate::tool::program::{Program, Runner, Solution, Start, Trouble};
use crate::tool::watch::{Sighting, watch};

/// A fault that shows in every second process survives this many once in millions.
const COLD_SAMPLE: usize = 24;
const COLD_SAMPLE_TIME: Duration = Duration::from_secs(3);

pub fn examine(solution: &Solution, name: String, settings: &Settings, progress: &dyn Progress) -> Outcome {
    let report = |examination| Report::new(name.clone(), settings.cases.seed(), examination);
    progress.tell(format_args!("building"));
    let program = match Program::prepare(solution, settings.options) {
        Ok(program) => program,
        Err(trouble) => return report(untested(trouble)).into(),
    };
    let failed = failed_own_tests(&program, &settings.own_tests, progress);
    let mut examination = verdict(&program, &failed, settings, progress);
    if let Some(breakdown) = program.breakdown() {
        return report(untested(Trouble::NotRun(breakdown.clone()))).into();
    }
    if examination.verdict == Verdict::Ok && interrupt::raised() {
        examination.verdict = Verdict::Interrupted;
    }
    examination.notes.splice(..0, program.draft().map(|draft| draft.notes.clone()).unwrap_or_default());

    if program.has_lost_its_worker(settings.options) {
        examination.notes.push("It could not be run again and again in one process, so it was started afresh for its cases, which is slower.".into());
    }

    let mut outcome = Outcome::from(report(examination));
    let total = settings.own_tests.len();
    if total > 0 && !interrupt::raised() {
        outcome.own_tests = Some((total - failed.len(), total));
        outcome.report.examination.notes.insert(0, own_tests_note(&failed, total));
    }
    if !interrupt::raised() {
        look_inside(&program, settings, progress, &mut outcome);
    }
    outcome.source = program.draft().map(|draft| draft.original.clone());
    outcome.program = outcome.report.examination.finding.is_some().then_some(program);
    outcome
}

/// The search as the judge would run it, and then that for undefined behaviour.
pub fn verdict(
    program: &Program,
    failed: &[&OwnTest],
    settings: &Settings,
    progress: &dyn Progress,
) -> Examination {
    let mut examination = search(program, failed, settings, progress);
    if settings.options.sanitize && !interrupt::raised() {
        sanitizers::consult(program, settings, progress, &mut examination);
    }
    examination
}

fn untested(trouble: Trouble) -> Examination {
    match trouble {
        _ if interrupt::raised() => Examination::new(Verdict::Interrupted),
        Trouble::NotRun(message) => Examination::untested(Verdict::NotRun, message),
        Trouble::Compile { message, notes } => {
            Examination { notes, ..Examination::untested(Verdict::CompileError, message) }
        }
    }
}

fn failed_own_tests<'a>(
    program: &Program,
    tests: &'a [OwnTest],
    progress: &dyn Progress,
) -> Vec<&'a OwnTest> {
    let mut runners = [Start::Warm, Start::Cold].map(|start| Runner::new(program, start));
    let fails = |test: &&OwnTest| {
        progress.tell(format_args!("running {}", test.name));
        !interrupt::raised() && runners.iter_mut().all(|runner| runner.judge(&test.case).is_some())
    };
    tests.iter().filter(fails).collect()
}

fn own_tests_note(failed: &[&OwnTest], total: usize) -> String {
    let score = format!("It passes {} of your {}.", total - failed.len(), counted(total as u64, "test"));
    let names: Vec<_> = failed.iter().take(5).map(|test| test.name.as_str()).collect();
    match failed.len() - names.len() {
        _ if failed.is_empty() => score,
        0 => format!("{score} It fails {}.", names.join(", ")),
        more => format!("{score} It fails {} and {more} more.", names.join(", ")),
    }
}

/// Searches as the judge would run it, starting with the user's tests that it fails.
fn search(
    program: &Program,
    failed: &[&OwnTest],
    settings: &Settings,
    progress: &dyn Progress,
) -> Examination {
    let numbers = program.draft().map(|draft| draft.numbers()).unwrap_or_default();
    let first: Vec<_> = failed.iter().map(|test| Batch::One(test.case.clone())).collect();
    let batches = Box::new(first.into_iter().chain(settings.cases.batches(&numbers)));
    let examination = settings.plan(batches).run(Runner::team(program, Start::Warm, settings.jobs), progress);
    if examination.verdict != Verdict::Ok || program.warm().is_none() {
        return examination;
    }

    // All the runs of one worker have the same hash seed and addresses, so a pass may be luck.
    let tried: Vec<_> = settings.cases.batches(&numbers).take(60.min(examination.cases as usize)).collect();
    let sample: Vec<_> = match settings.cases {
        Cases::Given(_) => {
            tried.iter().cycle().take(tried.len().clamp(COLD_SAMPLE / 3, COLD_SAMPLE)).cloned().collect()
        }
        _ => tried.into_iter().rev().step_by(2).take(COLD_SAMPLE).collect(),
    };
    let budget = Budget { time: Some(COLD_SAMPLE_TIME), enough: None };
    let plan = Plan { budget, ..settings.plan(Box::new(sample.into_iter())) };
    let cold = plan.run(Runner::team(program, Start::Cold, settings.jobs), progress);
    match cold.verdict {
        Verdict::Ok => examination,
        verdict if cold.finding.is_none() => Examination { verdict, ..examination },
        _ => Examination { cases: examination.cases, ..cold },
    }
}

/// Adds why the program never plays, or else where its own variables go wrong.
fn look_inside(program: &Program, settings: &Settings, progress: &dyn Progress, outcome: &mut Outcome) {
    let Report { examination, inside, .. } = &mut outcome.report;
    let finding = examination.finding.clone();
    let failure = finding.as_ref().map(|finding| &finding.failure);
    let is_of_the_game =
        |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Timeout);
    let failing_case = finding
        .as_ref()
        .filter(|finding| is_of_the_game(finding.failure.verdict))
        .map(|finding| &finding.case);
    if let Some(cause) = finding.as_ref().and_then(|finding| non_starter::cause(program, finding)) {
        (examination.diagnosis, examination.condition) = Default::default();
        *inside = Some(Inside { paragraphs: vec![cause], never_plays: true, ..Inside::default() });
        return;
    }
    let Some(case) = failing_case.or(settings.shown.as_ref()).filter(|_| settings.options.watch) else {
        return;
    };
    progress.tell(format_args!("watching its variables"));
    let sighting = watch(program, settings.options, case, failure, &mut examination.diagnosis);
    let Sighting { departure, playback, is_first_wrong, note } = sighting;
    examination.notes.extend(note);
    // A crash that even the easiest game brings on, in a second that is not known, may come before any game.
    let crashes_at_once = match &departure {
        Some(departure) => departure.second == 0 && playback.is_none(),
        None => !program.probe().succeeded() && examination.diagnosis.theories.is_empty(),
    };
    *inside = Some(Inside {
        // Without a departure to show, a known mistake's game says more than the program's own.
        playback: playback.filter(|_| departure.is_some() || settings.shown.is_some()),
        second: departure.as_ref().map(|departure| departure.drawn_second as u32),
        paragraphs: departure.as_ref().map(|departure| departure.paragraphs.clone()).unwrap_or_default(),
        is_first_wrong,
        never_plays: crashes_at_once && examination.verdict == Verdict::RuntimeError,
    });
    outcome.departure = departure;
}
