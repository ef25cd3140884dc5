//! A program as a subject: warm where it can be, and always confirmed cold.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tempfile::TempDir;

use super::process::{Allowance, End, Launch, Run, Stop, Worker};
use super::{PROBE, Program, verdict};
use crate::case::Case;
use crate::oracle::Referee;
use crate::subject::{Failure, Subject, Verdict, interrupt};
use crate::trace::Trace;

/// Runs of one case that look for a changing answer.
const WARM_REPEATS: usize = 16;
const COLD_REPEATS: usize = 8;
const DEATHS_IN_A_ROW: u32 = 3;

pub struct Runner {
    program: Arc<Program>,
    /// Each method of [`Subject`] has it play the case first.
    referee: Referee,
    worker: Option<Worker>,
    deaths: u32,
    /// The last run was one whose result needs no second opinion.
    trusted: bool,
    /// A folder of its own, so that files written by parallel runs do not mix.
    folder: Option<TempDir>,
}

impl Runner {
    pub fn new(program: Arc<Program>) -> Self {
        let folder = program.build.as_ref().and_then(|build| tempfile::tempdir_in(&build.cold.folder).ok());
        Self { program, referee: Referee::default(), worker: None, deaths: 0, trusted: false, folder }
    }

    fn here(&self, launch: &Launch) -> Launch {
        let folder = self.folder.as_ref().map_or(&*launch.folder, TempDir::path).to_owned();
        Launch { folder, ..launch.clone() }
    }

    fn allowance(&self, case: &Case, cpu: Duration) -> Allowance {
        let output = verdict::output_allowance(case, self.referee.game().seconds());
        Allowance { output, ..self.program.allowance(cpu) }
    }

    fn verdict(&self, run: &Run) -> Option<Failure> {
        self.program.note_pace(run);
        self.program.verdict(run, self.referee.game().seconds())
    }

    fn cold(&mut self, case: &Case, cpu: Duration, alone: bool) -> Option<Failure> {
        let alone = alone || self.program.careful.load(Relaxed);
        self.trusted = alone || self.program.build.is_some();
        let allowance = self.allowance(case, cpu);
        match self.program.run_cold(&self.here(&self.program.cold), &case.to_string(), allowance, alone) {
            Ok(run) => self.verdict(&run),
            Err(error) => {
                Some(Failure::new(Verdict::NotRun, self.referee.game().seconds(), "").because(error))
            }
        }
    }

    /// `None` if no worker could run the case.
    fn warm(&mut self, case: &Case, cpu: Duration) -> Option<Run> {
        self.trusted = false;
        let mut worker = self
            .worker
            .take()
            .filter(|_| !self.program.careful.load(Relaxed))
            .or_else(|| self.start_worker())?;
        let Ok(run) = worker.run(&case.to_string(), self.allowance(case, cpu)) else {
            self.deaths += 1;
            self.program.careful.fetch_or(self.deaths >= DEATHS_IN_A_ROW, Relaxed);
            return None;
        };
        self.deaths = 0;
        self.worker = (!matches!(run.end, End::Stopped(_))).then_some(worker);
        Some(run)
    }

    /// A worker is used only if it does with the probe what a fresh process did.
    fn start_worker(&self) -> Option<Worker> {
        let program = &self.program;
        let launch = program.build.as_ref()?.warm.as_ref().filter(|_| !program.careful.load(Relaxed))?;
        let outcome = |run: &Run| (run.end, program.reading.find(&run.stdout.text()).map(str::to_owned));
        let worker = Worker::start(&self.here(launch)).ok().and_then(|mut worker| {
            let run = worker.run(PROBE.0, program.allowance(program.limits.time)).ok()?;
            (outcome(&run) == outcome(&program.probe) && !matches!(run.end, End::Stopped(_)))
                .then_some(worker)
        });
        program.careful.fetch_or(worker.is_none(), Relaxed);
        worker
    }

    /// Runs the case in fresh processes until one differs from `first`.
    fn dissent(&mut self, case: &Case, first: &Option<Failure>, runs: usize) -> Option<Option<Failure>> {
        let mut runs = (0..runs).take_while(|_| !interrupt::raised());
        runs.find_map(|_| {
            Some(self.cold(case, self.program.limits.time, true))
                .filter(|other| !interrupt::raised() && !agree(first, other))
        })
    }

    fn flaky(&self, one: Option<Failure>, other: Option<Failure>) -> Option<Failure> {
        let expected = self.referee.game().seconds();
        let told = |run: &Option<Failure>| match run {
            None => expected.to_string(),
            Some(failure) if failure.verdict == Verdict::WrongAnswer && !failure.actual.is_empty() => {
                failure.actual.clone()
            }
            Some(failure) => failure.verdict.to_string(),
        };
        let detail = format!(
            "the same input gives different results: {} in one run and {} in another",
            told(&one),
            told(&other)
        );
        let wrong = one.or(other)?;
        // Undefined behaviour need not show every time.
        Some(if wrong.verdict == Verdict::UndefinedBehaviour {
            wrong
        } else {
            Failure::new(Verdict::Flaky, expected, wrong.actual).because(detail)
        })
    }
}

/// Such a failure may come and go with the state of the machine, which is not flakiness.
fn hit_a_limit(failure: &Failure) -> bool {
    matches!(failure.verdict, Verdict::Timeout | Verdict::MemoryLimit | Verdict::NotRun)
}

/// Whether two runs of one case came to the same.
fn agree(one: &Option<Failure>, other: &Option<Failure>) -> bool {
    let answered =
        |run: &Option<Failure>| run.as_ref().is_none_or(|failure| failure.verdict == Verdict::ExtraOutput);
    match (one, other) {
        (Some(one), Some(other)) if one.verdict == other.verdict => {
            one.verdict != Verdict::WrongAnswer || one.actual == other.actual
        }
        _ => answered(one) && answered(other),
    }
}

impl Subject for Runner {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        self.referee.play(case);
        let limit = self.program.limits.time;
        // Time and memory are judged in a fresh process alone, so a worker is not waited for long.
        match self.warm(case, limit.min(Duration::from_secs(1)).div_f32(2.0)) {
            Some(run) if !matches!(run.end, End::Stopped(Stop::Cpu | Stop::Idle | Stop::Memory)) => {
                self.verdict(&run)
            }
            _ => self.cold(case, limit, false),
        }
    }

    fn judge_hastily(&mut self, case: &Case) -> Option<Failure> {
        let cpu = self.program.hasty_time(self.referee.play(case).seconds());
        match self.warm(case, cpu) {
            Some(run) => self.verdict(&run),
            None => self.cold(case, cpu, false),
        }
    }

    fn confirm(&mut self, case: &Case, failure: Failure) -> Option<Failure> {
        self.referee.play(case);
        let (was_trusted, interrupts) = (self.trusted, interrupt::count());
        let fresh = self.cold(case, self.program.limits.time, true);
        if hit_a_limit(&failure)
            || fresh.as_ref().is_some_and(hit_a_limit)
            || interrupt::count() != interrupts
        {
            return fresh;
        }
        let first = Some(failure);
        let repeats = if agree(&first, &fresh) {
            let cpu = self.program.hasty_time(self.referee.game().seconds());
            let warm_repeats =
                (0..WARM_REPEATS).map_while(|_| self.warm(case, cpu).map(|run| self.verdict(&run)));
            let is_steady = warm_repeats.filter(|other| agree(&fresh, other)).count() == WARM_REPEATS;
            // Addresses and hash seeds change only from process to process.
            if is_steady { COLD_REPEATS / 2 } else { COLD_REPEATS }
        } else if was_trusted {
            return self.flaky(first, fresh);
        } else {
            self.program.careful.store(true, Relaxed);
            2 * COLD_REPEATS
        };
        // A slow program is not run over and over.
        let affordable =
            Duration::from_secs(2).div_duration_f64(self.program.probe.elapsed.max(Duration::from_millis(1)));
        match self.dissent(case, &fresh, repeats.min(affordable as usize)) {
            Some(other) if !other.as_ref().is_some_and(hit_a_limit) => self.flaky(fresh, other),
            _ => fresh,
        }
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}
