//! Counts and measures a program's runs, from any number of threads. The figures set the short timeout, and give the
//! report its notes on time and memory.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use snakediff::Case;
use snakediff::internal::{Game, true_game};

use super::Program;
use crate::process::{Run, peak_memory_floor};
use crate::words::UsageNote;

#[derive(Default)]
pub struct Statistics {
    /// The longest wall-clock time of any run that ended by itself.
    slowest_micros: AtomicU64,
    succeeded: AtomicU64,
    failed: AtomicU64,
    /// The case with the slowest run, and the case with the longest game, each with that time or length.
    heaviest: Mutex<[Option<(u64, Case)>; 2]>,
    /// The most CPU time and the most memory of a run in a fresh process.
    most_cpu_micros: AtomicU64,
    most_memory: AtomicU64,
}

impl Statistics {
    /// Counts `run` as succeeded or failed, by its exit status alone.
    pub(super) fn count(&self, run: &Run) {
        let counter = if run.succeeded() {
            &self.succeeded
        } else {
            &self.failed
        };
        counter.fetch_add(1, Relaxed);
    }

    /// How many judged runs exited with status 0, and how many did not.
    pub fn runs(&self) -> [u64; 2] {
        [self.succeeded.load(Relaxed), self.failed.load(Relaxed)]
    }

    /// Records how long `run` took, for `ample_time`.
    pub(super) fn note_pace(&self, run: &Run) {
        if !run.was_stopped() {
            self.slowest_micros
                .fetch_max(run.elapsed.as_micros() as u64, Relaxed);
        }
    }

    /// Records the time and memory of `run`, and keeps its case if it is the slowest or longest so far.
    pub(super) fn note_usage(&self, game: &Game<'_>, run: &Run) {
        self.most_cpu_micros
            .fetch_max(run.cpu.as_micros() as u64, Relaxed);
        self.most_memory.fetch_max(run.memory, Relaxed);
        let measures = [run.elapsed.as_micros() as u64, game.answer().into()];
        for (heaviest, measure) in self
            .heaviest
            .lock()
            .expect("no thread panics")
            .iter_mut()
            .zip(measures)
        {
            if heaviest.as_ref().is_none_or(|(most, _)| measure > *most) {
                *heaviest = Some((measure, game.case.clone()));
            }
        }
    }

    /// Far more time than the program should need for a game of `seconds`, going by its slowest run so far.
    pub(super) fn ample_time(&self, seconds: u32) -> Duration {
        Duration::from_micros(
            50_000 + 3 * self.slowest_micros.load(Relaxed) + 100 * u64::from(seconds),
        )
    }
}

impl Program {
    /// The report's notes on the most time and memory that a fresh process has needed, compared with the limits.
    ///
    /// A worker's runs measure neither, so a program with a worker first runs its heaviest cases in fresh processes.
    pub fn usage(&self) -> Vec<UsageNote> {
        let statistics = &self.statistics;
        let heaviest = statistics
            .heaviest
            .lock()
            .expect("no thread panics")
            .clone();
        for (_, case) in heaviest
            .iter()
            .flatten()
            .filter(|_| self.shortcuts.worker().is_some())
        {
            if let Ok(run) = self.run_once(&case.to_string()) {
                statistics.note_usage(&true_game(case), &run);
            }
        }
        let cpu = Duration::from_micros(statistics.most_cpu_micros.load(Relaxed));
        let memory = statistics.most_memory.load(Relaxed);
        let peak = if memory > peak_memory_floor() {
            UsageNote::Memory
        } else {
            UsageNote::MemoryAtMost
        };
        vec![
            UsageNote::Time(
                format!("{:.3}", cpu.as_secs_f64()),
                self.limits.time.as_secs_f64().to_string(),
            ),
            peak(memory.div_ceil(1 << 20), self.limits.memory >> 20),
        ]
    }
}
