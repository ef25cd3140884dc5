//! The types that describe a run: how to start the program ([`Launch`]), its limits ([`Allowance`]) and the result
//! ([`Run`]). `program`, `fix` and `examine` pass the first two to `run` or to a `Worker`, and get the third back.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use snakediff::internal::Deadline;

use super::{Capture, system};
use crate::words::{Ended, Message};

/// How often a running program is checked against its allowance.
pub const TICK: Duration = Duration::from_millis(10);

/// How to start a program. No shell is involved.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The program to start, followed by its arguments.
    pub words: Vec<OsString>,
    /// The program's working directory.
    pub folder: PathBuf,
    /// Decides which of the harness's environment variables the program inherits. It gets each name in upper case.
    pub inherits: fn(&str) -> bool,
    /// Environment variables to set on top of the inherited ones.
    pub environment: Vec<(&'static str, OsString)>,
    /// The limit on the stack, in bytes. Ignored on Windows, which fixes the stack size when a program is linked.
    #[cfg_attr(windows, allow(dead_code))]
    pub stack: Option<u64>,
    /// Whether to turn off address randomisation. Only Linux does so.
    #[cfg_attr(windows, allow(dead_code))]
    pub fixed_addresses: bool,
    /// Whether the program opens stand-ins for its standard streams. If so, `folder` must be a scratch folder.
    pub has_stand_ins: bool,
    /// Whether the operating system must keep the program from changing anything outside `folder`. If it cannot, the
    /// program fails to start.
    pub is_confined: bool,
    /// A run that reaches this deadline is stopped, as if by Ctrl-C.
    pub deadline: Deadline,
}

impl Launch {
    pub fn new(words: Vec<OsString>, folder: &Path) -> Self {
        Self {
            words,
            folder: folder.into(),
            inherits: |_| true,
            environment: Vec::new(),
            stack: None,
            fixed_addresses: false,
            has_stand_ins: false,
            is_confined: false,
            deadline: Deadline::NEVER,
        }
    }

    /// Returns this launch with the scratch folder `folder` as its working directory and its temporary folder.
    pub fn in_scratch(mut self, folder: &Path) -> Self {
        self.folder = folder.into();
        self.environment
            .extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name, folder.into())));
        self
    }

    /// Builds the `Command`. `wrapper` goes before the program's name, for a tool that starts the program.
    pub(super) fn command(&self, wrapper: &[OsString]) -> Command {
        let words = [wrapper, &self.words].concat();
        let mut command = Command::new(&words[0]);
        let inherited = std::env::vars_os()
            .filter(|(name, _)| (self.inherits)(&name.to_string_lossy().to_uppercase()));
        command.args(&words[1..]).current_dir(&self.folder);
        command
            .env_clear()
            .envs(inherited)
            .envs(self.environment.iter().cloned());
        command
    }
}

/// The limits on one run.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The limit on the CPU time of the whole process tree.
    pub cpu: Duration,
    /// The limit on time spent asleep or blocked. Waiting for a busy machine's CPU counts as neither idle nor CPU time.
    pub idle: Duration,
    /// The limit on memory, in bytes.
    pub memory: u64,
    /// The limit on standard output, in bytes.
    pub output: u64,
    /// The extra time for a flood. Set when debug prints alone may take the program past `cpu`.
    pub flood: Option<Flood>,
    /// The limit on the total size of the files in the working directory, in bytes. Set only for a scratch folder.
    pub files: Option<u64>,
    /// How many bytes are kept from the start of each output stream, and how many from its end.
    pub kept: usize,
}

impl Allowance {
    /// Allows `time` of CPU time, as much idle time, `memory` bytes of memory and any amount of output.
    pub fn new(time: Duration, memory: u64) -> Self {
        Self {
            cpu: time,
            idle: time,
            memory,
            output: u64::MAX,
            flood: None,
            files: None,
            kept: 64 << 10,
        }
    }
}

/// The extra allowance for a run that is busy with debug prints, whose answer would be lost at the usual time limit.
#[derive(Clone, Copy, Debug)]
pub struct Flood {
    /// A run that has printed more than this many bytes is taken to be in an endless loop, and gets the usual limit.
    pub most_bytes: u64,
    /// A run that still prints after this much CPU time ends in [`Stop::Output`].
    pub cpu: Duration,
}

impl Flood {
    /// Less output than this does not slow a program down.
    const MIN_BYTES: u64 = 64 << 10;

    /// Whether `printed` bytes of output are a flood: enough to slow the program, but too few for an endless loop.
    pub(super) fn covers(self, printed: u64) -> bool {
        (Self::MIN_BYTES..=self.most_bytes).contains(&printed)
    }
}

/// Why the harness ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cpu,
    Idle,
    Memory,
    Output,
    Interrupted,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    /// The program was killed by this signal on Unix, or by an exception with this code on Windows.
    Crashed(i32),
    /// The harness stopped the program, or found afterwards that it had exceeded a limit or been interrupted.
    Stopped(Stop),
}

impl End {
    /// Whether the program is known to have overflowed its stack. Only Windows reports that.
    pub fn is_stack_overflow(self) -> bool {
        matches!(self, Self::Crashed(code) if Some(code) == system::STACK_OVERFLOW)
    }

    /// Whether the program was ended by the signal or the key that also interrupts the harness.
    pub(super) fn is_by_interrupt(self) -> bool {
        matches!(self, Self::Crashed(code) if system::INTERRUPT_CODES.contains(&code))
    }

    /// Describes the ending for the user.
    pub fn to_message(self) -> Message {
        match self {
            Self::Exited(status) => Ended::Exited(status).into(),
            Self::Crashed(code) => system::crash_in_words(code),
            Self::Stopped(Stop::Interrupted) => Ended::Interrupted.into(),
            Self::Stopped(_) => Ended::OverLimit.into(),
        }
    }
}

/// The result of one run.
#[derive(Debug)]
pub struct Run {
    pub end: End,
    pub stdout: Capture,
    pub stderr: Capture,
    /// The wall-clock time of the run.
    pub elapsed: Duration,
    /// The CPU time of the run. Zero in a worker, whose runs are too short to measure.
    pub cpu: Duration,
    /// The peak memory in bytes, or zero in a worker. This is only an upper bound, since on Unix a child's count starts
    /// from its parent's.
    pub memory: u64,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }

    pub fn was_stopped(&self) -> bool {
        matches!(self.end, End::Stopped(_))
    }
}

/// What a process is started for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// A single run, which may take about this much CPU time.
    Once(Duration),
    Worker,
}

/// The CPU limit to give the operating system for a run that is allowed `cpu`. It ends the run if the harness is gone.
pub(super) fn system_cpu_limit(cpu: Duration) -> Duration {
    cpu.saturating_mul(2).saturating_add(Duration::from_secs(5))
}

/// The CPU time and the bytes of memory that a process tree has used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResourceUsage {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether some thread is known to be running, or waiting for a CPU or a disk. Only Linux reports this.
    pub is_runnable: bool,
}
