//! Processes on Linux, macOS and their kin.

mod child;
mod family;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
#[cfg(not(target_os = "linux"))]
mod seatbelt;
mod sessions;

use std::ffi::OsString;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

pub use family::{Family, meaningless_peak, own_cpu};
pub use kernel::anonymous_file;
pub use sessions::end_every_child;
#[cfg(target_os = "linux")]
use {self::landlock::Confinement, linux as kernel};
#[cfg(not(target_os = "linux"))]
use {portable as kernel, seatbelt::Confinement};

use rustix::fs::{Mode, OFlags};
use snakediff::internal::printable;

use crate::words::{Message, UnixCrash};

/// No signal tells a stack overflow from any other bad address.
pub const STACK_OVERFLOW: Option<i32> = None;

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
