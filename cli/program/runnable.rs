//! [`Program`]: a solution that is built and ready to run. Making one runs the probe, whose result shows where the
//! program prints its answer and whether a warm worker may be used. `runner` runs it on the cases of a search, and
//! `examine` and `fix` also make single runs of it.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use super::answer::AnswerPosition;
use super::build::{Build, BuildKind};
use super::crash;
use super::details::RunKind;
use super::error::PrepareError;
use super::flood::HopelessSize;
use super::limits::{Limits, RunOptions};
use super::prepare::PreparedSource;
use super::shortcuts::Shortcuts;
use super::statistics::Statistics;
use crate::interrupt;
use crate::process::{self, Allowance, Launch, Run};
use crate::text;
use crate::words::{Ended, Message, system_error};

/// The input and the answer of the probe, an easy game whose answer no debug print hits by chance. How a program
/// answers it shows whether it reads a file, and where it prints its answer.
pub const PROBE: (&str, &str) = ("23\n1\n1 3\n2\n14 D\n60 L\n", "37");

/// The input of a second easy game, whose answer differs from the probe's. The snake runs straight into the wall.
pub const STRAIGHT_ON: &str = "9\n1\n1 2\n1\n99 D\n";
/// The time allowed for the first run of a command such as `go run`, which compiles the program.
const FIRST_COMPILE: Duration = Duration::from_secs(90);

/// The most that a program built from source may write to the files in its scratch folder.
const MAX_BYTES_IN_FILES: u64 = 2 << 30;

/// A solution that is ready to run, with what its runs have shown so far. Threads can share it.
pub struct Program {
    /// The compiled source. `None` if the solution is a command.
    pub build: Option<Build>,
    /// How to start the program in a fresh process.
    pub(super) cold: Launch,
    pub(super) limits: Limits,
    /// The program's run on the probe.
    pub(super) probe: Run,
    pub(super) answer_position: AnswerPosition,
    pub shortcuts: Shortcuts,
    pub statistics: Statistics,
    pub(super) hopeless_size: HopelessSize,
    /// The system error that kept a run from being carried out, if there has been one. It is not the solution's fault.
    run_error: OnceLock<Message>,
}

/// The outcome of a run, for comparing runs. It leaves out what varies between them, such as timings.
#[derive(Debug, PartialEq, Eq)]
pub struct Behaviour {
    end: process::End,
    answer: Option<String>,
    /// The name of the exception that the run reported, if any.
    pub exception: Option<String>,
}

impl Behaviour {
    /// Whether the run exited normally with the answer `seconds`.
    pub fn answers(&self, seconds: u32) -> bool {
        self.end == process::End::Exited(0) && self.answer == Some(seconds.to_string())
    }
}

impl Program {
    /// Runs the probe on `build`, and sets up a warm worker if one may be used.
    pub fn of_build(build: Build, options: RunOptions) -> Result<Self, PrepareError> {
        let (cold, limits) = (build.cold(), build.limits);
        let mut program = Self::probed(Some(build), cold, limits, false)?;
        // A worker skips the start-up, which could change the verdict if the start-up alone comes near a limit.
        let is_near_limit = program.probe.was_stopped() || program.probe.cpu > limits.time / 2;
        if !options.cold && !is_near_limit {
            program.shortcuts =
                Shortcuts::with_worker(program.build.as_ref().and_then(Build::warm));
        }
        Ok(program)
    }

    /// Makes a program with no worker, and runs the probe. `may_compile` is for a command that may compile on its first
    /// run: if its probe is stopped, it gets a second one with far looser limits.
    pub(super) fn probed(
        build: Option<Build>,
        cold: Launch,
        limits: Limits,
        may_compile: bool,
    ) -> Result<Self, PrepareError> {
        let is_slow = build
            .as_ref()
            .is_some_and(|build| build.build_kind == BuildKind::Memcheck);
        let time = if is_slow {
            limits.time
        } else {
            Duration::from_secs(1)
        };
        let mut probe = process::run(&cold, PROBE.0, Allowance::new(time, limits.memory))?;
        if probe.was_stopped() && may_compile && !interrupt::raised() {
            probe = process::run(
                &cold,
                PROBE.0,
                Allowance {
                    idle: limits.time,
                    output: 1 << 20,
                    ..Allowance::new(FIRST_COMPILE, 4 << 30)
                },
            )?;
        }
        if interrupt::raised() {
            return Err(PrepareError::not_run(Ended::Interrupted));
        }
        let answer_position =
            AnswerPosition::learn(&text::plain(&probe.stdout.text()), PROBE.1).unwrap_or_default();
        let (shortcuts, statistics, hopeless_size, run_error) = Default::default();
        let program = Self {
            build,
            cold,
            limits,
            probe,
            answer_position,
            shortcuts,
            statistics,
            hopeless_size,
            run_error,
        };
        if !may_compile {
            program.statistics.note_pace(&program.probe);
        }
        Ok(program)
    }

    /// The program's run on the probe.
    pub fn probe(&self) -> &Run {
        &self.probe
    }

    /// The number that `output` gives as the answer, among any debug prints.
    pub fn answer_in(&self, output: &str) -> Option<String> {
        self.answer_position
            .find(&text::plain(output))
            .map(str::to_owned)
    }

    /// Whether the program's standard output for the probe has debug prints, or white space before the answer.
    pub fn prints_more(&self) -> bool {
        self.probe
            .stdout
            .text()
            .trim_end()
            .contains(char::is_whitespace)
    }

    /// Whether the program prints more than a few lines for the probe, counting both streams, and so may be slow in a
    /// long game.
    pub fn has_debug_prints(&self) -> bool {
        const BYTES_IN_A_FEW_LINES: u64 = 60;
        let on_stderr = if self.probe.succeeded() {
            self.probe.stderr.total()
        } else {
            0
        };
        self.probe.stdout.total() + on_stderr > BYTES_IN_A_FEW_LINES
    }

    /// Whether `run` exited normally with the probe's answer.
    pub fn answers_probe(&self, run: &Run) -> bool {
        run.succeeded() && self.answer_in(&run.stdout.text()).as_deref() == Some(PROBE.1)
    }

    pub fn behaviour(&self, run: &Run) -> Behaviour {
        let exception = crash::exception(&run.stderr.text()).map(|found| found.name);
        Behaviour {
            end: run.end,
            answer: self.answer_in(&run.stdout.text()),
            exception,
        }
    }

    pub(super) fn build_kind(&self) -> Option<BuildKind> {
        self.build.as_ref().map(|build| build.build_kind)
    }

    /// The source that was built. `None` if the solution is a command.
    pub fn prepared(&self) -> Option<&PreparedSource> {
        self.build.as_ref().map(|build| &build.prepared)
    }

    /// The system error that kept a run from being carried out, if there has been one.
    pub fn run_error(&self) -> Option<&Message> {
        self.run_error.get()
    }

    /// Whether the program runs cold although its language has a worker, `--cold` is off and the probe was not stopped.
    pub fn has_lost_its_worker(&self, options: RunOptions) -> bool {
        let has_worker = self
            .build
            .as_ref()
            .is_some_and(|build| build.language.worker.is_some());
        has_worker
            && !options.cold
            && !self.probe.was_stopped()
            && self.shortcuts.worker().is_none()
    }

    /// The limits of a run that may use `cpu` of CPU time. A run with the full time may sleep for four seconds more
    /// than that.
    pub(super) fn allowance(&self, cpu: Duration) -> Allowance {
        let idle = if cpu < self.limits.time {
            cpu
        } else {
            cpu.saturating_add(Duration::from_secs(4))
        };
        Allowance {
            idle,
            files: self.build.is_some().then_some(MAX_BYTES_IN_FILES),
            ..Allowance::new(cpu, self.limits.memory)
        }
    }

    /// A timeout for a game of `seconds`: far longer than the runs so far suggest it needs, but within the time limit.
    pub fn short_timeout(&self, seconds: u32) -> Duration {
        self.statistics.ample_time(seconds).min(self.limits.time)
    }

    /// Runs the program on any text, in a fresh process with the full time limit.
    pub fn run_once(&self, input: &str) -> io::Result<Run> {
        process::run(&self.cold, input, self.allowance(self.limits.time))
    }

    /// Like `run_once`, but with a short timeout. For an input that should take no longer than the probe.
    pub fn run_briefly(&self, input: &str) -> io::Result<Run> {
        let cpu = Duration::from_millis(200) + 3 * self.probe.cpu;
        process::run(
            &self.cold,
            input,
            Allowance::new(cpu.min(self.limits.time), self.limits.memory),
        )
    }

    /// Like `run_once`, but the program is kept from writing outside its folder.
    pub fn run_confined(&self, input: &str) -> io::Result<Run> {
        let launch = Launch {
            is_confined: true,
            ..self.cold.clone()
        };
        process::run(&launch, input, self.allowance(self.limits.time))
    }

    /// Runs `launch` in a fresh process, and returns the run with its kind. Only a command's run can be a shortcut, and
    /// only if `wanted` is one. On a system error, records the run_error and returns `None`.
    pub(super) fn run_cold(
        &self,
        launch: &Launch,
        input: &str,
        allowance: Allowance,
        wanted: RunKind,
    ) -> Option<(Run, RunKind)> {
        let run = || process::run(launch, input, allowance);
        let (run, run_kind) = match self.build {
            Some(_) => (run(), RunKind::Faithful),
            None => self.shortcuts.in_users_folder(wanted, run),
        };
        Some((
            run.inspect_err(|error| _ = self.run_error.set(system_error(error)))
                .ok()?,
            run_kind,
        ))
    }
}
