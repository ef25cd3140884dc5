//! The search for undefined behaviour in C and C++, with the sanitizers and valgrind.

use std::time::Duration;

use snakediff::internal::{Budget, Examination, Verdict, interrupt};

use super::{Cases, Settings};
use crate::program::{Build, Flavour, Program, Runner, Start, Trouble, sanitizer_cannot_start};
use crate::spinner::Spinner;
use crate::words::{Count, Doing, Message, RunNote, SearchNote};

/// A way to run a program that stops it at some kinds of undefined behaviour.
struct Detector {
    flavour: Flavour,
    building: Doing,
    found_nothing: fn(Count) -> RunNote,
    unusable: fn(Message) -> RunNote,
    /// Its runs are slow, and what it finds shows early.
    cases: usize,
    time: Duration,
    jobs: usize,
}

const SANITIZERS: Detector = Detector {
    flavour: Flavour::Sanitized,
    building: Doing::BuildingSanitized,
    found_nothing: RunNote::SanitizersClean,
    unusable: RunNote::NoSanitizers,
    cases: 1_000,
    time: Duration::from_secs(5),
    jobs: usize::MAX,
};

const VALGRIND: Detector = Detector {
    flavour: Flavour::Memcheck,
    building: Doing::BuildingForValgrind,
    found_nothing: RunNote::ValgrindClean,
    unusable: RunNote::NoValgrind,
    cases: 36,
    time: Duration::from_secs(3),
    jobs: 1,
};

/// Adds what the detectors have to say, and replaces a pass if they stop the program.
pub fn consult(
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
    let is_named = !examination.diagnosis.theories.is_empty();
    match (examination.verdict, &examination.finding) {
        (Verdict::Ok | Verdict::ExtraOutput, _) => {
            // Each spends most of its time on one core, building or under valgrind.
            let searched = std::thread::scope(|scope| {
                let valgrind = scope.spawn(|| VALGRIND.search(build, settings, &Spinner::hidden()));
                [
                    SANITIZERS.search(build, settings, spinner),
                    valgrind.join().expect("no thread panics"),
                ]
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
        (Verdict::WrongAnswer, _) if is_named => {}
        // A native crash has no line number of its own, but the sanitizers may know one.
        (_, Some(finding)) => {
            let sanitized = SANITIZERS.prepare(build, settings, spinner).ok();
            let said = sanitized.and_then(|program| program.sanitizers_report(&finding.case));
            examination
                .notes
                .extend(said.map(|said| RunNote::SanitizersReport(said).into()));
        }
        (_, None) => {}
    }
}

impl Detector {
    fn prepare(
        &self,
        build: &Build,
        settings: &Settings,
        spinner: &Spinner,
    ) -> Result<Program, Trouble> {
        if self.flavour == Flavour::Memcheck && which::which("valgrind").is_err() {
            return Err(Trouble::not_run(RunNote::NotInstalled));
        }
        spinner.show(self.building.clone());
        let program = Program::of_build(
            build.again(self.flavour, settings.options)?,
            settings.options,
        )?;
        let stderr = program.probe().stderr.text();
        if sanitizer_cannot_start(&stderr) {
            Err(Trouble::quoting(&stderr))
        } else {
            Ok(program)
        }
    }

    /// A note on what it did not find, or else the undefined behaviour that it did.
    fn search(
        &self,
        build: &Build,
        settings: &Settings,
        spinner: &Spinner,
    ) -> Result<Message, Box<Examination>> {
        let program = match self.prepare(build, settings, spinner) {
            Ok(program) => program,
            Err(trouble) => return Ok((self.unusable)(trouble.summary()).into()),
        };
        let takes_all =
            matches!(settings.cases, Cases::Given(_)) && self.flavour == Flavour::Sanitized;
        let batches = settings.cases.batches(&[]).take(if takes_all {
            usize::MAX
        } else {
            settings.share_of(self.cases)
        });
        let budget = Budget {
            time: settings.budget.time.map(|time| time.min(self.time)),
            enough: None,
        };
        let plan = settings.plan_within(budget, Box::new(batches));
        let found = plan.run(
            Runner::team(&program, Start::Warm, settings.jobs.min(self.jobs)),
            spinner,
        );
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
