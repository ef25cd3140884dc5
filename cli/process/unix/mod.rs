//! Processes on Linux, macOS and their kin.

mod child;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
mod process_tree;
#[cfg(not(target_os = "linux"))]
mod seatbelt;
mod sessions;

use std::ffi::OsString;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

pub use kernel::anonymous_file;
pub use process_tree::{ProcessTree, meaningless_peak, own_cpu};
pub use sessions::end_every_child;
#[cfg(target_os = "linux")]
use {self::landlock::Confinement, linux as kernel};
#[cfg(not(target_os = "linux"))]
use {portable as kernel, seatbelt::Confinement};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use snakediff::internal::printable;

use crate::words::{Message, UnixCrash};

/// No signal tells a stack overflow from any other bad address.
pub const STACK_OVERFLOW: Option<i32> = None;

/// The signals that interrupt the harness, which a whole group of processes may get at once.
pub const INTERRUPT_CODES: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// How many programs can run at once within the limit on open files, which is first raised as far as is allowed.
pub fn most_jobs() -> usize {
    /// A worker holds 7 descriptors, and a fresh process beside it takes 11 while it starts.
    const FOR_A_JOB: u64 = 18;
    /// For the compilers, and for valgrind, which runs beside the jobs.
    const SPARE: u64 = 24;
    /// More than any number of jobs needs, and no more than macOS accepts.
    const WANTED: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised = maximum.unwrap_or(WANTED).min(WANTED);
    if current.is_some_and(|current| current < raised) {
        // After a refusal the old limit holds, and is read below.
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: Some(raised),
                maximum,
            },
        );
    }
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(WANTED);
    let open = std::fs::read_dir("/dev/fd").map_or(0, Iterator::count) as u64;
    (limit.saturating_sub(open + SPARE) / FOR_A_JOB).max(1) as usize
}

/// Empties a file in both ways that do not open it for writing, for the probe of the confinement.
pub fn truncate(file: &Path) -> io::Result<()> {
    let path = std::ffi::CString::new(file.as_os_str().as_encoded_bytes())?;
    // SAFETY: the path ends in a zero.
    unsafe { libc::truncate(path.as_ptr(), 0) };
    rustix::fs::open(file, OFlags::RDONLY | OFlags::TRUNC, Mode::empty())?;
    Ok(())
}

pub fn crash_in_words(signal: i32) -> Message {
    UnixCrash::Killed(ExitStatus::from_raw(signal).to_string()).into()
}

/// The words as one line for the shell.
pub fn command_line(words: &[OsString]) -> String {
    let quoted = |word: &OsString| {
        let plain = word
            .to_str()
            .filter(|text| printable(text) == *text && !text.contains('\n'));
        match plain.map(shlex::try_quote) {
            Some(Ok(quoted)) => quoted.into(),
            // Quoting with $'…' keeps a control character, or a byte that is not UTF-8, when the line is printed.
            _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
        }
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Calls `handler` on Ctrl-C and on a request to end, but leaves a hang-up ignored under `nohup`.
pub fn on_interrupt(handler: fn()) {
    // SAFETY: ignoring a signal installs no handler.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    // Without the handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(handler);
    if was_ignored {
        ignore_hang_up();
    }
}
