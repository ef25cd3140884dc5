//! A solution that is ready to run, and what its runs have shown so far.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock};
use std::time::Duration;

use super::answer::Reading;
use super::build::{Build, Flavour};
use super::crash;
use super::limits::{Limits, Options};
use super::prepare::Draft;
use super::trouble::Trouble;
use crate::harness::subject::{Origin, interrupt};
use crate::tool::process::{self, Allowance, Launch, Run};
use crate::tool::text;

/// An easy game with an answer that no debug print hits by chance. How a program answers it
/// shows whether it reads a file, and where it prints its answer.
pub const PROBE: (&str, &str) = ("23\n1\n1 3\n2\n14 D\n60 L\n", "37");

/// What the first run of a command such as `go run` may take, once.
const FIRST_COMPILE: Duration = Duration::from_secs(90);

pub struct Program {
    /// `None` for a command.
    pub build: Option<Build>,
    pub(super) cold: Launch,
    pub(super) limits: Limits,
    pub(super) probe: Run,
    pub(super) reading: Reading,
    /// How its worker starts, if it has one.
    warm: Option<Launch>,
    /// A quicker kind of run has misled: a worker, or for a command several runs at once.
    is_shortcut_closed: AtomicBool,
    /// A command runs in the user's folder, where runs at the same time may share files.
    turnstile: RwLock<()>,
    /// The longest that a run has taken to end by itself.
    slowest_micros: AtomicU64,
    /// Why it could not be started any more, which is no fault of its own.
    breakdown: OnceLock<String>,
    /// The judged runs that ended well, and the others.
    pub(super) runs: [AtomicU64; 2],
}

impl Program {
    pub fn of_build(build: Build, options: Options) -> Result<Self, Trouble> {
        let (cold, limits) = (build.cold(), build.limits);
        let mut program = Self::probed(Some(build), cold, limits, false)?;
        // Where starting up is itself near a limit, skipping it could change the verdict.
        let is_near_limit = program.probe.was_stopped() || program.probe.elapsed > limits.time / 2;
        program.warm =
            program.build.as_ref().filter(|_| !options.cold && !is_near_limit).and_then(Build::warm);
        Ok(program)
    }

    pub(super) fn probed(
        build: Option<Build>,
        cold: Launch,
        limits: Limits,
        may_compile: bool,
    ) -> Result<Self, Trouble> {
        let is_slow = build.as_ref().is_some_and(|build| build.flavour == Flavour::Memcheck);
        let time = if is_slow { limits.time } else { Duration::from_secs(1) };
        let mut probe = process::run(&cold, PROBE.0, Allowance::new(time, limits.memory))?;
        if probe.was_stopped() && may_compile && !interrupt::raised() {
            probe = process::run(
                &cold,
                PROBE.0,
                Allowance { idle: limits.time, output: 1 << 20, ..Allowance::new(FIRST_COMPILE, 4 << 30) },
            )?;
        }
        if interrupt::raised() {
            return Err(Trouble::NotRun("interrupted".into()));
        }
        let reading = Reading::learn(&text::plain(&probe.stdout.text()), PROBE.1).unwrap_or_default();
        let (is_shortcut_closed, turnstile, slowest_micros, breakdown, runs) = Default::default();
        let program = Self {
            build,
            cold,
            limits,
            probe,
            reading,
            warm: None,
            is_shortcut_closed,
            turnstile,
            slowest_micros,
            breakdown,
            runs,
        };
        if !may_compile {
            program.note_pace(&program.probe);
        }
        Ok(program)
    }

    pub fn probe(&self) -> &Run {
        &self.probe
    }

    /// The number that `output` gives as the answer, among any debug prints.
    pub fn answer_in(&self, output: &str) -> Option<String> {
        self.reading.find(&text::plain(output)).map(str::to_owned)
    }

    /// Whether it has debug prints.
    pub fn prints_more(&self) -> bool {
        self.probe.stdout.text().split_whitespace().nth(1).is_some()
    }

    /// Whether `run` ended well, with the probe's answer.
    pub fn answers(&self, run: &Run) -> bool {
        run.succeeded() && self.answer_in(&run.stdout.text()).as_deref() == Some(PROBE.1)
    }

    /// What a run came to, without what changes from one run to the next.
    pub fn gist(&self, run: &Run) -> (process::End, Option<String>, Option<String>) {
        (
            run.end,
            self.answer_in(&run.stdout.text()),
            crash::exception(&run.stderr.text()).map(|found| found.name),
        )
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.build.as_ref().map(|build| &build.draft)
    }

    pub fn breakdown(&self) -> Option<&String> {
        self.breakdown.get()
    }

    /// How many judged runs ended well, and how many did not.
    pub fn runs(&self) -> [u64; 2] {
        self.runs.each_ref().map(|count| count.load(Relaxed))
    }

    /// How to start a worker, while workers may be used.
    pub fn warm(&self) -> Option<&Launch> {
        self.warm.as_ref().filter(|_| !self.is_shortcut_closed.load(Relaxed))
    }

    /// Whether it runs cold, though its language has a worker and none was turned off.
    pub fn has_lost_its_worker(&self, options: Options) -> bool {
        let has_worker = self.build.as_ref().is_some_and(|build| build.language.worker.is_some());
        has_worker && !options.cold && !self.probe.was_stopped() && self.warm().is_none()
    }

    pub(super) fn close_shortcut(&self) {
        self.is_shortcut_closed.store(true, Relaxed);
    }

    pub(super) fn allowance(&self, cpu: Duration) -> Allowance {
        let idle = if cpu < self.limits.time { cpu } else { cpu.saturating_add(Duration::from_secs(4)) };
        Allowance { idle, ..Allowance::new(cpu, self.limits.memory) }
    }

    pub(super) fn note_pace(&self, run: &Run) {
        if !run.was_stopped() {
            self.slowest_micros.fetch_max(run.elapsed.as_micros() as u64, Relaxed);
        }
    }

    /// Far longer than this program should need for a game of `seconds`, and no more.
    pub(super) fn hasty_time(&self, seconds: u32) -> Duration {
        let micros = 50_000 + 3 * self.slowest_micros.load(Relaxed) + 100 * u64::from(seconds);
        Duration::from_micros(micros).min(self.limits.time)
    }

    /// Runs it on any text, in a fresh process.
    pub fn run_once(&self, input: &str) -> io::Result<Run> {
        process::run(&self.cold, input, self.allowance(self.limits.time))
    }

    /// A run in a fresh process, and the kind that it turned out to be. `None` on a breakdown.
    pub(super) fn run_cold(
        &self,
        launch: &Launch,
        input: &str,
        allowance: Allowance,
        wanted: Origin,
    ) -> Option<(Run, Origin)> {
        let may_overlap = wanted == Origin::Shortcut && !self.is_shortcut_closed.load(Relaxed);
        let (run, origin) = match (&self.build, may_overlap) {
            (Some(_), _) => (process::run(launch, input, allowance), Origin::Faithful),
            (None, true) => {
                let _shared = self.turnstile.read();
                (process::run(launch, input, allowance), Origin::Shortcut)
            }
            (None, false) => {
                let _alone = self.turnstile.write();
                (process::run(launch, input, allowance), Origin::Faithful)
            }
        };
        Some((
            run.inspect_err(|error| _ = self.breakdown.set(format!("cannot run it: {error}"))).ok()?,
            origin,
        ))
    }
}
