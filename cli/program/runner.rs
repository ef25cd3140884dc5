//! A program as a subject: warm where it can be, and always confirmed in a fresh process.

use std::time::Duration;

use snakediff::internal::{Evidence, FailureKind, Game, Subject};
use tempfile::TempDir;

use super::details::{RunDetails, RunFailure, RunKind, WithSymptom};
use super::{BuildKind, PROBE, Program};
use crate::interrupt;
use crate::process::{Allowance, Launch, Run, Worker};
use crate::verdict::Verdict;
use crate::words::Symptom;

/// Fresh runs of a failing case that look for a changing result, and the time that they may take.
const REPEATS: usize = 8;
const TIME_FOR_REPEATS: Duration = Duration::from_millis(500);

/// A worker that dies this often in a row is given up.
const MOST_DEATHS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// In a worker, if the program has one.
    Warm,
    Cold,
}

pub struct Runner<'a> {
    program: &'a Program,
    start: Start,
    worker: Option<Worker>,
    deaths_in_a_row: u32,
    /// A folder of its own, so that files written by parallel runs do not mix.
    folder: Option<TempDir>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, start: Start) -> Self {
        let folder = program
            .build
            .as_ref()
            .and_then(|build| tempfile::tempdir_in(build.folder()).ok());
        Self {
            program,
            start,
            worker: None,
            deaths_in_a_row: 0,
            folder,
        }
    }

    pub fn one_per_job(program: &'a Program, start: Start, jobs: usize) -> Vec<Self> {
        (0..jobs).map(|_| Self::new(program, start)).collect()
    }

    fn here(&self, launch: &Launch) -> Launch {
        match &self.folder {
            Some(folder) => launch.clone().in_scratch(folder.path()),
            None => launch.clone(),
        }
    }

    fn allowance(&self, game: &Game<'_>, cpu: Duration) -> Allowance {
        Allowance {
            flood: self.program.flood_allowance(game, cpu),
            ..self.program.allowance(cpu)
        }
    }

    fn judge_run(&self, game: &Game<'_>, run: &Run, run_kind: RunKind) -> Option<RunFailure> {
        self.program.statistics.note_pace(run);
        self.program.statistics.note_usage(game, run);
        self.program.note_flood(game, run);
        let mut failure = self.program.judge_run(run, game.answer())?;
        failure.details.run_kind = run_kind;
        Some(failure)
    }

    fn judge_cold(&self, game: &Game<'_>, cpu: Duration, wanted: RunKind) -> Option<RunFailure> {
        let (launch, allowance) = (self.here(&self.program.cold), self.allowance(game, cpu));
        let (run, run_kind) =
            self.program
                .run_cold(&launch, &game.case.to_string(), allowance, wanted)?;
        let was_hurried = run.was_stopped() && cpu < self.program.limits.time;
        self.judge_run(
            game,
            &run,
            if was_hurried {
                RunKind::Shortcut
            } else {
                run_kind
            },
        )
    }

    fn judge_faithfully(&self, game: &Game<'_>) -> Option<RunFailure> {
        self.judge_cold(game, self.program.limits.time, RunKind::Faithful)
    }

    /// `None` if no worker could run the case.
    fn run_warm(&mut self, game: &Game<'_>, cpu: Duration) -> Option<Run> {
        let launch = self
            .program
            .shortcuts
            .worker()
            .filter(|_| self.start == Start::Warm)?;
        let mut worker = self.worker.take().or_else(|| self.start_worker(launch))?;
        let Ok(run) = worker.run(&game.case.to_string(), self.allowance(game, cpu)) else {
            self.deaths_in_a_row += 1;
            if self.deaths_in_a_row >= MOST_DEATHS {
                self.program.shortcuts.give_up();
            }
            return None;
        };
        self.deaths_in_a_row = 0;
        self.worker = (!run.was_stopped()).then_some(worker);
        Some(run)
    }

    /// A worker is used only if it does with the probe what a fresh process did.
    fn start_worker(&self, launch: &Launch) -> Option<Worker> {
        let program = self.program;
        let worker = Worker::start(&self.here(launch))
            .ok()
            .and_then(|mut worker| {
                let run = worker
                    .run(PROBE.0, program.allowance(program.limits.time))
                    .ok()?;
                (program.behaviour(&run) == program.behaviour(&program.probe)).then_some(worker)
            });
        if worker.is_none() {
            program.shortcuts.give_up();
        }
        worker
    }

    /// `result`, unless one of up to `repeats` more fresh runs differs from it.
    fn repeated(
        &self,
        game: &Game<'_>,
        result: Option<RunFailure>,
        repeats: usize,
    ) -> Option<RunFailure> {
        let affordable =
            TIME_FOR_REPEATS.div_duration_f64(self.program.probe.cpu.max(Duration::from_millis(1)));
        for _ in (0..repeats.min(1 + affordable as usize)).take_while(|_| !self.is_halted()) {
            let other = self.judge_faithfully(game);
            if self.is_halted() || other.as_ref().is_some_and(hit_a_limit) {
                break;
            }
            if !agree(&result, &other) {
                return flaky(result, other);
            }
        }
        result
    }
}

/// Such a failure may come and go with the state of the machine, which is not flakiness.
fn hit_a_limit(failure: &RunFailure) -> bool {
    matches!(
        failure.kind,
        FailureKind::Timeout | FailureKind::MemoryLimit
    ) || failure.is_unchecked
}

/// Whether two runs of one case came to the same.
fn agree(one: &Option<RunFailure>, other: &Option<RunFailure>) -> bool {
    match [one, other].map(|run| run.as_ref().filter(|failure| failure.is_wrong())) {
        [Some(one), Some(other)] => {
            one.kind == other.kind
                && (one.kind != FailureKind::WrongAnswer || one.actual == other.actual)
        }
        [one, other] => one.is_none() && other.is_none(),
    }
}

/// The failure that two differing runs of one case amount to.
fn flaky(one: Option<RunFailure>, other: Option<RunFailure>) -> Option<RunFailure> {
    let wrong = one.as_ref().or(other.as_ref())?;
    // Undefined behaviour need not show every time.
    if wrong.details.is_undefined_behaviour {
        return Some(wrong.clone());
    }
    let [first, second] = [&one, &other].map(|run| match run {
        None => wrong.expected.to_string(),
        Some(failure) if failure.kind == FailureKind::WrongAnswer && !failure.actual.is_empty() => {
            failure.actual.clone()
        }
        Some(failure) if failure.details.is_undefined_behaviour => {
            Verdict::UndefinedBehaviour.to_string()
        }
        Some(failure) => Verdict::from(failure.kind).to_string(),
    });
    Some(
        RunFailure::new(FailureKind::Flaky, wrong.expected, &wrong.actual)
            .with_symptom(Symptom::Flaky(first, second)),
    )
}

impl Subject for Runner<'_> {
    type Details = RunDetails;

    fn judge(&mut self, game: &Game<'_>) -> Option<RunFailure> {
        let limit = self.program.limits.time;
        // Time and memory are judged in a fresh process alone, so a worker is not waited for long.
        match self.run_warm(game, limit.min(Duration::from_secs(1)) / 2) {
            Some(run) if !run.was_stopped() => self.judge_run(game, &run, RunKind::Shortcut),
            _ if self.is_halted() => None,
            _ => self.judge_cold(game, limit, RunKind::Shortcut),
        }
    }

    fn judge_with_short_timeout(&mut self, game: &Game<'_>) -> Option<RunFailure> {
        let cpu = self.program.short_timeout(game.answer());
        match self.run_warm(game, cpu) {
            Some(run) => self.judge_run(game, &run, RunKind::Shortcut),
            None => self.judge_cold(game, cpu, RunKind::Shortcut),
        }
    }

    fn confirm(&mut self, game: &Game<'_>, failure: RunFailure) -> Option<RunFailure> {
        // It has had all the time that the judge would give it.
        if (failure.kind == FailureKind::Timeout || failure.is_unchecked)
            && failure.details.run_kind == RunKind::Faithful
        {
            return Some(failure);
        }
        let interrupts = interrupt::count();
        let fresh = self.judge_faithfully(game);
        if hit_a_limit(&failure)
            || fresh.as_ref().is_some_and(hit_a_limit)
            || interrupt::count() != interrupts
        {
            return fresh;
        }
        let (run_kind, first) = (failure.details.run_kind, Some(failure));
        match (agree(&first, &fresh), run_kind) {
            (true, _) => self.repeated(game, fresh, REPEATS),
            (false, RunKind::Faithful) => flaky(first, fresh),
            // Either the shortcut misled or the program is flaky, and only fresh runs can tell.
            (false, RunKind::Shortcut) => {
                self.program.shortcuts.give_up();
                self.repeated(game, fresh, 2 * REPEATS)
            }
        }
    }

    fn is_halted(&self) -> bool {
        interrupt::raised() || self.program.breakdown().is_some()
    }

    fn is_expensive(&self) -> bool {
        true
    }

    fn evidence(&self) -> Option<Evidence> {
        let is_too_slow = self.program.build_kind() == Some(BuildKind::Memcheck);
        (!is_too_slow).then_some(Evidence::Answers)
    }
}
