//! A program as a subject: warm where it can be, and always confirmed in a fresh process.

use std::time::Duration;

use snakediff::internal::{Evidence, Failure, Origin, Subject, Team, Verdict, interrupt};
use snakediff::{Case, solve};
use tempfile::TempDir;

use super::{Flavour, PROBE, Program};
use crate::process::{Allowance, Launch, Run, Worker};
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

    pub fn team(program: &'a Program, start: Start, jobs: usize) -> Team<'a> {
        (0..jobs)
            .map(|_| Box::new(Self::new(program, start)) as _)
            .collect()
    }

    fn here(&self, launch: &Launch) -> Launch {
        match &self.folder {
            Some(folder) => launch.clone().in_scratch(folder.path()),
            None => launch.clone(),
        }
    }

    fn allowance(&self, case: &Case, cpu: Duration) -> Allowance {
        Allowance {
            flood: self.program.flood_allowance(case, cpu),
            ..self.program.allowance(cpu)
        }
    }

    fn verdict(&self, case: &Case, run: &Run, origin: Origin) -> Option<Failure> {
        self.program.statistics.note_pace(run);
        self.program.statistics.note_usage(case, run);
        self.program.note_flood(case, run);
        Some(Failure {
            origin,
            ..self.program.verdict(run, solve(case))?
        })
    }

    fn judge_cold(&self, case: &Case, cpu: Duration, wanted: Origin) -> Option<Failure> {
        let (launch, allowance) = (self.here(&self.program.cold), self.allowance(case, cpu));
        let (run, origin) = self
            .program
            .run_cold(&launch, &case.to_string(), allowance, wanted)?;
        let was_hurried = run.was_stopped() && cpu < self.program.limits.time;
        self.verdict(
            case,
            &run,
            if was_hurried {
                Origin::Shortcut
            } else {
                origin
            },
        )
    }

    fn judge_faithfully(&self, case: &Case) -> Option<Failure> {
        self.judge_cold(case, self.program.limits.time, Origin::Faithful)
    }

    /// `None` if no worker could run the case.
    fn run_warm(&mut self, case: &Case, cpu: Duration) -> Option<Run> {
        let launch = self
            .program
            .shortcuts
            .worker()
            .filter(|_| self.start == Start::Warm)?;
        let mut worker = self.worker.take().or_else(|| self.start_worker(launch))?;
        let Ok(run) = worker.run(&case.to_string(), self.allowance(case, cpu)) else {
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
    fn repeated(&self, case: &Case, result: Option<Failure>, repeats: usize) -> Option<Failure> {
        let affordable =
            TIME_FOR_REPEATS.div_duration_f64(self.program.probe.cpu.max(Duration::from_millis(1)));
        for _ in (0..repeats.min(1 + affordable as usize)).take_while(|_| !self.is_halted()) {
            let other = self.judge_faithfully(case);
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
fn hit_a_limit(failure: &Failure) -> bool {
    matches!(failure.verdict, Verdict::Timeout | Verdict::MemoryLimit) || failure.is_unchecked
}

/// Whether two runs of one case came to the same.
fn agree(one: &Option<Failure>, other: &Option<Failure>) -> bool {
    match [one, other].map(|run| run.as_ref().filter(|failure| failure.is_wrong())) {
        [Some(one), Some(other)] => {
            one.verdict == other.verdict
                && (one.verdict != Verdict::WrongAnswer || one.actual == other.actual)
        }
        [one, other] => one.is_none() && other.is_none(),
    }
}

/// The failure that two differing runs of one case amount to.
fn flaky(one: Option<Failure>, other: Option<Failure>) -> Option<Failure> {
    let wrong = one.as_ref().or(other.as_ref())?;
    // Undefined behaviour need not show every time.
    if wrong.verdict == Verdict::UndefinedBehaviour {
        return Some(wrong.clone());
    }
    let [first, second] = [&one, &other].map(|run| match run {
        None => wrong.expected.to_string(),
        Some(failure) if failure.verdict == Verdict::WrongAnswer && !failure.actual.is_empty() => {
            failure.actual.clone()
        }
        Some(failure) => failure.verdict.to_string(),
    });
    Some(
        Failure::new(Verdict::Flaky, wrong.expected, &wrong.actual)
            .because(Symptom::Flaky(first, second)),
    )
}

impl Subject for Runner<'_> {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let limit = self.program.limits.time;
        // Time and memory are judged in a fresh process alone, so a worker is not waited for long.
        match self.run_warm(case, limit.min(Duration::from_secs(1)) / 2) {
            Some(run) if !run.was_stopped() => self.verdict(case, &run, Origin::Shortcut),
            _ if self.is_halted() => None,
            _ => self.judge_cold(case, limit, Origin::Shortcut),
        }
    }

    fn judge_hastily(&mut self, case: &Case) -> Option<Failure> {
        let cpu = self.program.hasty_time(solve(case));
        match self.run_warm(case, cpu) {
            Some(run) => self.verdict(case, &run, Origin::Shortcut),
            None => self.judge_cold(case, cpu, Origin::Shortcut),
        }
    }

    fn confirm(&mut self, case: &Case, failure: Failure) -> Option<Failure> {
        // It has had all the time that the judge would give it.
        if (failure.verdict == Verdict::Timeout || failure.is_unchecked)
            && failure.origin == Origin::Faithful
        {
            return Some(failure);
        }
        let interrupts = interrupt::count();
        let fresh = self.judge_faithfully(case);
        if hit_a_limit(&failure)
            || fresh.as_ref().is_some_and(hit_a_limit)
            || interrupt::count() != interrupts
        {
            return fresh;
        }
        let (origin, first) = (failure.origin, Some(failure));
        match (agree(&first, &fresh), origin) {
            (true, _) => self.repeated(case, fresh, REPEATS),
            (false, Origin::Faithful | Origin::AfterOtherGames) => flaky(first, fresh),
            // Either the shortcut misled or the program is flaky, and only fresh runs can tell.
            (false, Origin::Shortcut) => {
                self.program.shortcuts.give_up();
                self.repeated(case, fresh, 2 * REPEATS)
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
        let is_too_slow = self.program.flavour() == Some(Flavour::Memcheck);
        (!is_too_slow).then_some(Evidence::Answers)
    }
}
