//! Processes on Linux, macOS and their kin.

mod child;
#[cfg(target_os = "linux")]
mod confine;
mod family;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
mod sessions;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::LazyLock;

pub use family::{Family, meaningless_peak, own_cpu};
#[cfg(target_os = "linux")]
use linux as kernel;
#[cfg(not(target_os = "linux"))]
use portable as kernel;
pub use sessions::end_every_child;

use snakediff::internal::printable;

use super::Launch;
use crate::words::{Message, UnixCrash};

pub const STDIN_PATH: &str = "/dev/stdin";
pub const STDOUT_PATH: &str = "/dev/stdout";
pub const STDERR_PATH: &str = "/dev/stderr";
/// No signal tells a stack overflow from any other bad address.
pub const STACK_OVERFLOW: Option<i32> = None;

pub fn input_file(_: &Launch) -> io::Result<File> {
    kernel::anonymous_file()
}

/// Whether this system enforces [`Launch::confined_to`].
pub fn can_confine() -> bool {
    static CAN: LazyLock<bool> = LazyLock::new(|| kernel::Confinement::to(Path::new("/")).is_ok());
    *CAN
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
