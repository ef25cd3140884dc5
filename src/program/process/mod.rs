//! Starts programs, watches them, and leaves nothing of them behind.

mod capture;
mod family;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_unix.rs")]
mod platform;
mod watch;
mod worker;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{fmt, os::fd::AsFd};

pub use capture::Capture;
use family::Family;
pub use watch::{Allowance, Stop};
pub use worker::Worker;

/// How to start a program. No shell is involved.
#[derive(Clone, Debug)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    /// Variables to set, or with `None` to remove.
    pub environment: Vec<(&'static str, Option<OsString>)>,
    pub stack: Option<u64>,
    /// Turns off address randomisation.
    pub fixed_addresses: bool,
}

impl Launch {
    pub fn new(words: Vec<OsString>, folder: &Path) -> Self {
        Self { words, folder: folder.into(), environment: Vec::new(), stack: None, fixed_addresses: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Stopped(Stop),
}

impl End {
    fn from_wait_status(status: i32) -> Self {
        let status = ExitStatus::from_raw(status);
        status.signal().map_or_else(|| Self::Exited(status.code().unwrap_or(1)), Self::Signalled)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "exit status {status}"),
            Self::Signalled(signal) => write!(f, "killed by {}", ExitStatus::from_raw(signal)),
            Self::Stopped(Stop::Interrupted) => f.write_str("interrupted"),
            Self::Stopped(_) => f.write_str("it took too much time or memory"),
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
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }
}

/// Standard input as a file, as on the judge: nobody waits for a program that does not read it.
struct Input(File);

impl Input {
    fn new() -> io::Result<Self> {
        platform::anonymous_file().map(Self)
    }

    fn refill(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all_at(text.as_bytes(), 0)?;
        self.0.set_len(text.len() as u64)?;
        self.0.rewind()
    }
}

/// Runs a program in a fresh process.
pub fn run(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let mut stdin = Input::new()?;
    stdin.refill(input)?;
    let started = Instant::now();
    let mut family = Family::start(launch, &stdin.0, None, Some(allowance.cpu))?;
    let exit = platform::exit_signal(family.leader());
    let (stop, [stdout, stderr]) =
        watch::watch(&family, exit.as_ref().map(AsFd::as_fd), allowance, Some(Duration::ZERO))?;
    let (status, cpu, peak) = family.finish();
    // A child's peak starts from its parent's, so a smaller one says nothing about the child.
    let stop = stop
        .or((peak > allowance.memory && peak > 2 * family::own_peak()).then_some(Stop::Memory))
        .or((cpu > allowance.cpu).then_some(Stop::Cpu));
    Ok(Run {
        end: stop.map_or(End::from_wait_status(status), End::Stopped),
        stdout,
        stderr,
        elapsed: started.elapsed(),
    })
}

/// Runs a compiler or the like.
pub fn run_tool(launch: &Launch) -> io::Result<Run> {
    run(launch, "", Allowance::new(Duration::from_secs(60), 4 << 30))
}
