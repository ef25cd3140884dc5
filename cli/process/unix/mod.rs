//! The platform code for Linux, macOS and other Unix systems, which the rest of `process` uses as `system`.
//!
//! `process_tree` starts and kills programs, `child` sets each one up between fork and exec, and `sessions` kills the
//! descendants that escape. The alias `kernel` stands for `linux` on Linux and for `portable` elsewhere. Confinement is
//! in `landlock` for Linux and in `seatbelt` for macOS.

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
pub use process_tree::{ProcessTree, own_cpu, peak_memory_floor};
pub use sessions::end_every_child;
#[cfg(target_os = "linux")]
use {self::landlock::Confinement, linux as kernel};
#[cfg(not(target_os = "linux"))]
use {portable as kernel, seatbelt::Confinement};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use snakediff::internal::printable;

use crate::words::{Message, UnixCrash};

/// The crash code of a stack overflow. Unix has none, since any other bad address raises the same signal.
pub const STACK_OVERFLOW: Option<i32> = None;

/// The signals that interrupt the harness, which a whole group of processes may get at once.
pub const INTERRUPT_CODES: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// How many programs can run at once within the limit on open files, which is first raised as far as is allowed.
pub fn most_jobs() -> usize {
    /// The descriptors that one job needs: a worker holds 7, and a fresh process beside it takes 11 while it starts.
    const FOR_A_JOB: u64 = 18;
    /// The descriptors reserved for the compilers, and for valgrind, which runs beside the jobs.
    const SPARE: u64 = 24;
    /// The limit to ask for: more than any number of jobs needs, and no more than macOS accepts.
    const WANTED: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised = maximum.unwrap_or(WANTED).min(WANTED);
    if current.is_some_and(|current| current < raised) {
        // If this fails, the old limit still applies, and is read below.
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

/// Tries to empty a file in the two ways that do not open it for writing: `truncate(2)`, and `O_RDONLY | O_TRUNC`.
/// `probe` calls this to check that a confined process cannot.
pub fn truncate(file: &Path) -> io::Result<()> {
    let path = std::ffi::CString::new(file.as_os_str().as_encoded_bytes())?;
    // SAFETY: the path ends in a zero.
    unsafe { libc::truncate(path.as_ptr(), 0) };
    rustix::fs::open(file, OFlags::RDONLY | OFlags::TRUNC, Mode::empty())?;
    Ok(())
}

/// Describes a crash by `signal` for the user.
pub fn crash_in_words(signal: i32) -> Message {
    UnixCrash::Killed(ExitStatus::from_raw(signal).to_string()).into()
}

/// Quotes and joins `words` into one line that can be pasted into a shell.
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

/// Installs `handler` for Ctrl-C, `SIGTERM` and `SIGHUP`. If `SIGHUP` was ignored, as under `nohup`, it stays ignored.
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
