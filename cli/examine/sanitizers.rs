//! The search for undefined behaviour in C and C++, with the sanitizers and valgrind.
//!
//! Each of these two detectors gets its own build of the program. `search` calls this after the ordinary search.

use std::time::Duration;

use snakediff::internal::{Clock, SearchBudget, TimeLimit};

use super::Examination;
use super::{CaseSelection, Settings};
use crate::interrupt;
use crate::program::{
    Build, BuildKind, PrepareError, Program, Runner, Start, sanitizer_cannot_start,
};
use crate::spinner::Spinner;
use crate::verdict::Verdict;
use crate::words::{Activity, Count, Message, RunNote, SearchNote};

/// A tool that stops a program at some kinds of undefined behaviour, with its messages and its limits.
struct Detector {
    build_kind: BuildKind,
    building: Activity,
    found_nothing: fn(Count) -> RunNote,
    unusable: fn(Message) -> RunNote,
    reports: fn(Message) -> RunNote,
    /// The most cases to run. It is low because the runs are slow, and what a detector finds shows early.
    cases: usize,
    /// How many cases are run however slow they are, unless the user has set a wall-clock limit.
    least_cases: usize,
    /// No further cases are run after this much work, which is counted for both detectors together.
    work: Duration,
    /// The most runs at a time.
    jobs: usize,
}

const SANITIZERS: Detector = Detector {
    build_kind: BuildKind::Sanitized,
    building: Activity::BuildingSanitized,
    found_nothing: RunNote::SanitizersClean,
    unusable: RunNote::NoSanitizers,
    reports: RunNote::SanitizersReport,
    cases: 1_000,
    least_cases: 60,
    work: Duration::from_secs(10),
    jobs: usize::MAX,
};

const VALGRIND: Detector = Detector {
    build_kind: BuildKind::Memcheck,
    building: Activity::BuildingForValgrind,
    found_nothing: RunNote::ValgrindClean,
    unusable: RunNote::NoValgrind,
    reports: RunNote::ValgrindReports,
    cases: 36,
    least_cases: 12,
    work: Duration::from_secs(6),
    jobs: 1,
};

/// Runs both detectors on a C or C++ program, and adds their notes to `examination`.
///
/// If the program's answers were right, the detectors search, and any undefined behaviour that they find replaces the
/// examination. If it has failed already, they run only the failing case.
pub fn look_for_undefined_behaviour(
    program: &Program,
    settings: &Settings,
    spinner: &Spinner,
    examination: &mut Examination,
) {
    let Some(build) = program
        .build
        .as_ref()
        .filter(|build| build.language.is_c_like)
    else {
        return;
    };
    match (examination.verdict, &examination.finding) {
        (Verdict::Ok | Verdict::ExtraOutput, _) => {
            let searched = with_both(spinner, |detector, spinner| {
                detector.search(build, settings, spinner)
            });
            for result in searched {
                match result {
                    Ok(note) => examination
                        .notes
                        .extend((!interrupt::raised()).then_some(note)),
                    Err(mut found) => {
                        found
                            .notes
                            .push(RunNote::RightAsJudged(Count(examination.tally.cases)).into());
                        found.notes.extend(
                            (examination.verdict == Verdict::ExtraOutput)
                                .then(|| SearchNote::AlsoExtraOutput.into()),
                        );
                        *examination = *found;
                        return;
                    }
                }
            }
        }
        // An edited copy that fails is discarded, so its failure needs no explanation.
        (_, Some(finding)) if !settings.options.is_edited_copy => {
            let reports = with_both(spinner, |detector, spinner| {
                let program = detector.prepare(build, settings, spinner).ok()?;
                program
                    .undefined_behaviour_on(&finding.case)
                    .map(detector.reports)
            });
            if let Some(report) = reports.into_iter().flatten().next() {
                examination
                    .notes
                    .extend([report.into(), RunNote::OtherBuildMayDiffer.into()]);
                // With undefined behaviour, which games fail depends on the build and says nothing about the source.
                examination.condition = None;
            }
        }
        _ => {}
    }
}

/// Calls `work` for the sanitizers and for valgrind at once, since each spends most of its time on one core.
fn with_both<T: Send>(spinner: &Spinner, work: impl Fn(&Detector, &Spinner) -> T + Sync) -> [T; 2] {
    std::thread::scope(|scope| {
        let valgrind = scope.spawn(|| work(&VALGRIND, &Spinner::hidden()));
        [
            work(&SANITIZERS, spinner),
            valgrind.join().expect("no thread panics"),
        ]
    })
}

impl Detector {
    /// Builds the program for this detector. Returns an error if the build fails or the detector cannot run.
    fn prepare(
        &self,
        build: &Build,
        settings: &Settings,
        spinner: &Spinner,
    ) -> Result<Program, PrepareError> {
        if self.build_kind == BuildKind::Memcheck && which::which("valgrind").is_err() {
            return Err(PrepareError::not_run(RunNote::NotInstalled));
        }
        spinner.show(self.building.clone());
        let program = Program::of_build(
            build.rebuild_as(self.build_kind, settings.options)?,
            settings.options,
        )?;
        let stderr = program.probe().stderr.text();
        if sanitizer_cannot_start(&stderr) {
            Err(PrepareError::quoting(&stderr))
        } else {
            Ok(program)
        }
    }

    /// Searches with this detector. `Err` holds the undefined behaviour that was found. `Ok` holds a note that none was
    /// found, or that the detector could not be used.
    fn search(
        &self,
        build: &Build,
        settings: &Settings,
        spinner: &Spinner,
    ) -> Result<Message, Box<Examination>> {
        let program = match self.prepare(build, settings, spinner) {
            Ok(program) => program,
            Err(error) => return Ok((self.unusable)(error.summary()).into()),
        };
        let takes_all = matches!(settings.cases, CaseSelection::Given(_))
            && self.build_kind == BuildKind::Sanitized;
        let batches = settings.cases.batches(&[]).take(if takes_all {
            usize::MAX
        } else {
            settings.share_of(self.cases)
        });
        let budget = match settings.budget.time {
            None => SearchBudget::ALL,
            Some(TimeLimit {
                clock: Clock::Wall,
                time,
            }) => SearchBudget::within(Some(Clock::Wall.limit(time.min(self.work)))),
            Some(TimeLimit { clock, time }) => SearchBudget {
                at_least: self.least_cases + settings.cases.given_first(),
                ..SearchBudget::within(Some(clock.limit(time.min(self.work))))
            },
        };
        let plan = settings.plan_within(budget, Box::new(batches));
        let mut runners = Runner::one_per_job(&program, Start::Warm, settings.jobs.min(self.jobs));
        let found = Examination::from(plan.run(&mut runners, spinner));
        if found.verdict == Verdict::UndefinedBehaviour {
            return Err(Box::new(found));
        }
        Ok(match program.statistics.runs() {
            [0, _] => (self.unusable)(RunNote::NoRunEnded.into()).into(),
            [clean, 0] => (self.found_nothing)(Count(clean)).into(),
            [clean, cut_off] => Message::joined(
                " ",
                [
                    (self.found_nothing)(Count(clean)),
                    RunNote::CutOff(Count(cut_off)),
                ],
            ),
        })
    }
}
