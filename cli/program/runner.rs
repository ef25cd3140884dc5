//! [`Runner`] makes a program a `Subject`, so that `examine` can search, shrink and diagnose with it.
//!
//! A warm worker is used only to find a suspect case quickly. The case then runs again in a fresh process, and that run
//! decides the verdict. Further fresh runs show whether the program is flaky.

use std::time::Duration;

use snakediff::internal::{Evidence, FailureKind, Game, Subject};
use tempfile::TempDir;

use super::details::{RunDetails, RunFailure, RunKind, WithSymptom};
use super::{BuildKind, PROBE, Program};
use crate::interrupt;
use crate::process::{Allowance, Launch, Run, Worker};
use crate::verdict::Verdict;
use crate::words::Symptom;

/// How many more times a failing case is run, in fresh processes, to see whether its result changes.
const REPEATS: usize = 8;
/// Roughly how long those repeats may take together. A slow program gets fewer of them.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(500);

/// The program stops using workers once a runner's worker has died this many times in a row.
const MAX_DEATHS: u32 = 3;

/// Where a runner runs a case first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// In a worker, if the program has one.
    Warm,
    /// In a fresh process.
    Cold,
}

/// Runs and judges cases for one job. Runners share the program, but each has its own worker.
pub struct Runner<'a> {
    program: &'a Program,
    start: Start,
    worker: Option<Worker>,
    deaths_in_a_row: u32,
    /// The runner's own temporary folder, so that parallel runs do not share files. A command has none.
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

    /// Makes `launch` start in this runner's own folder, if it has one.
    fn in_folder(&self, launch: &Launch) -> Launch {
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

    /// Adds `run` to the program's statistics, and judges it.
    fn judge_run(&self, game: &Game<'_>, run: &Run, run_kind: RunKind) -> Option<RunFailure> {
        self.program.statistics.note_pace(run);
        self.program.statistics.note_usage(game, run);
        self.program.note_flood(game, run);
        let mut failure = self.program.judge_run(run, game.answer())?;
        failure.details.run_kind = run_kind;
        Some(failure)
    }

    /// Judges a run in a fresh process. A run that is stopped counts as a shortcut if it had less than the full time.
    fn judge_cold(&self, game: &Game<'_>, cpu: Duration, wanted: RunKind) -> Option<RunFailure> {
        let (launch, allowance) = (
            self.in_folder(&self.program.cold),
            self.allowance(game, cpu),
        );
        let (run, run_kind) =
            self.program
                .run_cold(&launch, &game.case.to_string(), allowance, wanted)?;
        let was_cut_short = run.was_stopped() && cpu < self.program.limits.time;
        self.judge_run(
            game,
            &run,
            if was_cut_short {
                RunKind::Shortcut
            } else {
                run_kind
            },
        )
    }

    fn judge_faithfully(&self, game: &Game<'_>) -> Option<RunFailure> {
        self.judge_cold(game, self.program.limits.time, RunKind::Faithful)
    }

    /// Runs the case in this runner's worker, starting one if need be. Returns `None` if no worker could run it.
    fn run_warm(&mut self, game: &Game<'_>, cpu: Duration) -> Option<Run> {
        let launch = self
            .program
            .shortcuts
            .worker()
            .filter(|_| self.start == Start::Warm)?;
        let mut worker = self.worker.take().or_else(|| self.start_worker(launch))?;
        let Ok(run) = worker.run(&game.case.to_string(), self.allowance(game, cpu)) else {
            self.deaths_in_a_row += 1;
            if self.deaths_in_a_row >= MAX_DEATHS {
                self.program.shortcuts.give_up();
            }
            return None;
        };
        self.deaths_in_a_row = 0;
        self.worker = (!run.was_stopped()).then_some(worker);
        Some(run)
    }

    /// Starts a worker, and checks that it behaves on the probe as a fresh process did. If it does not, returns `None`,
    /// and the program stops using workers.
    fn start_worker(&self, launch: &Launch) -> Option<Worker> {
        let program = self.program;
        let worker = Worker::start(&self.in_folder(launch))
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

    /// Runs the case up to `repeats` more times in fresh processes. Returns `result`, or a flaky failure if a run
    /// disagrees with it.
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

/// Whether the run hit a limit on time, memory or output. Such a failure may come and go with the load on the machine,
/// which does not make the program flaky.
fn hit_a_limit(failure: &RunFailure) -> bool {
    matches!(
        failure.kind,
        FailureKind::Timeout | FailureKind::MemoryLimit
    ) || failure.is_unchecked
}

/// Whether two runs of one case had the same outcome. A minor failure counts as a pass.
fn agree(one: &Option<RunFailure>, other: &Option<RunFailure>) -> bool {
    match [one, other].map(|run| run.as_ref().filter(|failure| failure.is_serious())) {
        [Some(one), Some(other)] => {
            one.kind == other.kind
                && (one.kind != FailureKind::WrongAnswer || one.actual == other.actual)
        }
        [one, other] => one.is_none() && other.is_none(),
    }
}

/// The failure to report when two runs of one case disagree.
fn flaky(one: Option<RunFailure>, other: Option<RunFailure>) -> Option<RunFailure> {
    let wrong = one.as_ref().or(other.as_ref())?;
    // Undefined behaviour need not show every time, so it is not reported as flakiness.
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
        // Only a fresh process decides on time and memory, so a worker gets a short timeout.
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
        // The run has had all the time that the judge would give it, so it is not repeated.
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
            // Either the shortcut caused the failure or the program is flaky. Only more fresh runs can show which.
            (false, RunKind::Shortcut) => {
                self.program.shortcuts.give_up();
                self.repeated(game, fresh, 2 * REPEATS)
            }
        }
    }

    fn is_halted(&self) -> bool {
        interrupt::raised() || self.program.run_error().is_some()
    }

    fn is_expensive(&self) -> bool {
        true
    }

    fn evidence(&self) -> Option<Evidence> {
        let is_too_slow = self.program.build_kind() == Some(BuildKind::Memcheck);
        (!is_too_slow).then_some(Evidence::Answers)
    }
}
