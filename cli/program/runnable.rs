//! A solution that is ready to run.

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

/// An easy game with an answer that no debug print hits by chance. How a program answers it
/// shows whether it reads a file, and where it prints its answer.
pub const PROBE: (&str, &str) = ("23\n1\n1 3\n2\n14 D\n60 L\n", "37");

/// Another, with another answer.
pub const STRAIGHT_ON: &str = "9\n1\n1 2\n1\n99 D\n";
/// What the first run of a command such as `go run` may take, once.
const FIRST_COMPILE: Duration = Duration::from_secs(90);

/// What a source file may write to the files in its scratch folder.
const MOST_BYTES_IN_FILES: u64 = 2 << 30;

pub struct Program {
    /// `None` for a command.
    pub build: Option<Build>,
    pub(super) cold: Launch,
    pub(super) limits: Limits,
    pub(super) probe: Run,
    pub(super) answer_position: AnswerPosition,
    pub shortcuts: Shortcuts,
    pub statistics: Statistics,
    pub(super) hopeless_size: HopelessSize,
    /// Why it could not be started any more, which is no fault of its own.
    breakdown: OnceLock<Message>,
}

/// What a run came to, without what changes from one run to the next.
#[derive(Debug, PartialEq, Eq)]
pub struct Behaviour {
    end: process::End,
    answer: Option<String>,
    pub exception: Option<String>,
}

impl Behaviour {
    pub fn answers(&self, seconds: u32) -> bool {
        self.end == process::End::Exited(0) && self.answer == Some(seconds.to_string())
    }
}

impl Program {
    pub fn of_build(build: Build, options: RunOptions) -> Result<Self, PrepareError> {
        let (cold, limits) = (build.cold(), build.limits);
        let mut program = Self::probed(Some(build), cold, limits, false)?;
        // Where starting up is itself near a limit, skipping it could change the verdict.
        let is_near_limit = program.probe.was_stopped() || program.probe.cpu > limits.time / 2;
        if !options.cold && !is_near_limit {
            program.shortcuts =
                Shortcuts::with_worker(program.build.as_ref().and_then(Build::warm));
        }
        Ok(program)
    }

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
        let (shortcuts, statistics, hopeless_size, breakdown) = Default::default();
        let program = Self {
            build,
            cold,
            limits,
            probe,
            answer_position,
            shortcuts,
            statistics,
            hopeless_size,
            breakdown,
        };
        if !may_compile {
            program.statistics.note_pace(&program.probe);
        }
        Ok(program)
    }

    pub fn probe(&self) -> &Run {
        &self.probe
    }

    /// The number that `output` gives as the answer, among any debug prints.
    pub fn answer_in(&self, output: &str) -> Option<String> {
        self.answer_position
            .find(&text::plain(output))
            .map(str::to_owned)
    }

    /// Whether it has debug prints, or white space before its answer.
    pub fn prints_more(&self) -> bool {
        self.probe
            .stdout
            .text()
            .trim_end()
            .contains(char::is_whitespace)
    }

    /// Whether it prints more than a few lines in the easy game, on either stream, and so may be slow in a long one.
    pub fn has_debug_prints(&self) -> bool {
        const FEW_LINES: u64 = 60;
        let on_stderr = if self.probe.succeeded() {
            self.probe.stderr.total()
        } else {
            0
        };
        self.probe.stdout.total() + on_stderr > FEW_LINES
    }

    /// Whether `run` ended well, with the probe's answer.
    pub fn answers(&self, run: &Run) -> bool {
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

    pub fn prepared(&self) -> Option<&PreparedSource> {
        self.build.as_ref().map(|build| &build.prepared)
    }

    pub fn breakdown(&self) -> Option<&Message> {
        self.breakdown.get()
    }

    /// Whether it runs cold, though its language has a worker and none was turned off.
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

    pub(super) fn allowance(&self, cpu: Duration) -> Allowance {
        let idle = if cpu < self.limits.time {
            cpu
        } else {
            cpu.saturating_add(Duration::from_secs(4))
        };
        Allowance {
            idle,
            files: self.build.is_some().then_some(MOST_BYTES_IN_FILES),
            ..Allowance::new(cpu, self.limits.memory)
        }
    }

    /// Far longer than it should need for a game of `seconds`, going by its runs so far.
    pub fn short_timeout(&self, seconds: u32) -> Duration {
        self.statistics.ample_time(seconds).min(self.limits.time)
    }

    /// Runs it on any text, in a fresh process.
    pub fn run_once(&self, input: &str) -> io::Result<Run> {
        process::run(&self.cold, input, self.allowance(self.limits.time))
    }

    /// Likewise, on a text that it should be done with as soon as with the probe.
    pub fn run_briefly(&self, input: &str) -> io::Result<Run> {
        let cpu = Duration::from_millis(200) + 3 * self.probe.cpu;
        process::run(
            &self.cold,
            input,
            Allowance::new(cpu.min(self.limits.time), self.limits.memory),
        )
    }

    /// As `run_once`, but kept from writing outside its folder.
    pub fn run_confined(&self, input: &str) -> io::Result<Run> {
        let launch = Launch {
            is_confined: true,
            ..self.cold.clone()
        };
        process::run(&launch, input, self.allowance(self.limits.time))
    }

    /// A run in a fresh process, and the kind that it turned out to be. `None` on a breakdown.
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
            run.inspect_err(|error| _ = self.breakdown.set(system_error(error)))
                .ok()?,
            run_kind,
        ))
    }
}
