//! How a program is started, what it is allowed, and what comes of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use snakediff::internal::Deadline;

use super::{Capture, system};
use crate::words::{Ended, Message};

/// How often a running program is held against its allowance.
pub const TICK: Duration = Duration::from_millis(10);

/// How to start a program. No shell is involved.
#[derive(Clone, Debug)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    /// Which of this process's variables it gets, by their names in capitals.
    pub inherits: fn(&str) -> bool,
    pub environment: Vec<(&'static str, OsString)>,
    /// Windows fixes the size of the stack when a program is linked.
    #[cfg_attr(windows, allow(dead_code))]
    pub stack: Option<u64>,
    /// Turns off address randomisation.
    #[cfg_attr(windows, allow(dead_code))]
    pub fixed_addresses: bool,
    /// The program names files that stand in for its standard streams, and `folder` is scratch.
    pub has_stand_ins: bool,
    /// The operating system is to keep it from changing anything outside `folder`. If it cannot, the start fails.
    pub is_confined: bool,
    /// When it is ended as if by Ctrl-C.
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

    /// The same launch in the scratch folder `folder`, which also takes its temporary files.
    pub fn in_scratch(mut self, folder: &Path) -> Self {
        self.folder = folder.into();
        self.environment
            .extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name, folder.into())));
        self
    }

    /// The command, with the words of `wrapper` before its own.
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

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub cpu: Duration,
    /// Time spent asleep or blocked. Waiting for a busy machine's CPU counts towards neither.
    pub idle: Duration,
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
    /// Set where debug prints alone may take the program past `cpu`.
    pub flood: Option<Flood>,
    /// Bytes that the files in its folder may hold together, for a folder that is scratch.
    pub files: Option<u64>,
    /// Bytes that are kept from the start of each stream, and from its end.
    pub kept: usize,
}

impl Allowance {
    /// As long asleep as at work, and any amount of output.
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

/// What is allowed to a run that is busy with debug prints, whose answer would be lost if it were stopped as usual.
#[derive(Clone, Copy, Debug)]
pub struct Flood {
    /// A run that has printed more than this many bytes is looping for ever, and is held to the usual limit.
    pub most_bytes: u64,
    /// A run that still prints after this much CPU time ends in [`Stop::Output`].
    pub cpu: Duration,
}

impl Flood {
    /// Less output than this does not slow a program down.
    const LEAST_BYTES: u64 = 64 << 10;

    pub(super) fn explains(self, printed: u64) -> bool {
        (Self::LEAST_BYTES..=self.most_bytes).contains(&printed)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    /// By a signal on Unix, or an exception code on Windows.
    Crashed(i32),
    Stopped(Stop),
}

impl End {
    pub fn is_stack_overflow(self) -> bool {
        matches!(self, Self::Crashed(code) if Some(code) == system::STACK_OVERFLOW)
    }

    /// Whether the program was ended by the signal or the key that also interrupts the harness.
    pub(super) fn is_by_interrupt(self) -> bool {
        matches!(self, Self::Crashed(code) if system::INTERRUPT_CODES.contains(&code))
    }

    pub fn words(self) -> Message {
        match self {
            Self::Exited(status) => Ended::Exited(status).into(),
            Self::Crashed(code) => system::crash_in_words(code),
            Self::Stopped(Stop::Interrupted) => Ended::Interrupted.into(),
            Self::Stopped(_) => Ended::OverLimit.into(),
        }
    }
}

#[derive(Debug)]
pub struct Run {
    pub end: End,
    pub stdout: Capture,
    pub stderr: Capture,
    /// By the wall clock.
    pub elapsed: Duration,
    /// Zero in a worker, whose runs are too short to measure.
    pub cpu: Duration,
    /// Its peak memory is at most this many bytes, since a child's count starts from its parent's. Zero in a worker.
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
    /// One run, which may take about this much CPU time.
    Once(Duration),
    Worker,
}

/// The CPU time after which the system ends a run that is allowed `cpu`, in case the harness is gone.
pub(super) fn last_resort(cpu: Duration) -> Duration {
    cpu.saturating_mul(2).saturating_add(Duration::from_secs(5))
}

/// What a process and its descendants have used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResourceUsage {
    pub cpu: Duration,
    pub memory: u64,
    /// Some thread is known to be waiting for a CPU.
    pub is_runnable: bool,
}
