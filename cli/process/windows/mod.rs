//! The platform code for Windows, which the rest of `process` uses as `system`.
//!
//! `process_tree` starts and kills programs, `job` holds and measures each one in a Job Object, `pipes` reads its
//! output, and `integrity` confines it.

mod integrity;
mod job;
mod pipes;
mod process_tree;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

pub use process_tree::{ProcessTree, end_every_child};

use crate::words::{Message, WindowsCrash};

/// The exception code of a stack overflow.
pub const STACK_OVERFLOW: Option<i32> = Some(0xC000_00FD_u32.cast_signed());

/// The exit status of a process that Ctrl-C or Ctrl-Break has killed.
pub const INTERRUPT_CODES: [i32; 1] = [0xC000_013A_u32.cast_signed()];

/// How many programs can run at once. Windows has no limit on open files that a search could reach.
pub fn most_jobs() -> usize {
    usize::MAX
}

/// Creates a temporary file for a program's standard input, which is deleted when it is closed.
pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// Tries to empty a file. `probe` calls this to check that a confined process cannot.
pub fn truncate(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.set_len(0)
}

/// The CPU time that the harness has used, without its children.
pub fn own_cpu() -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the pointers are to live values of the right type.
    unsafe {
        GetProcessTimes(
            GetCurrentProcess(),
            &raw mut created,
            &raw mut ended,
            &raw mut kernel,
            &raw mut user,
        )
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// The peak memory up to which a reading may be the harness's own and not its child's. It is zero, since a child
/// inherits no peak on Windows.
pub fn peak_memory_floor() -> u64 {
    0
}

/// Describes a crash with the exception code `code` for the user.
pub fn crash_in_words(code: i32) -> Message {
    let crash = match code.cast_unsigned() {
        _ if Some(code) == STACK_OVERFLOW => WindowsCrash::StackOverflow,
        0xC000_0005 => WindowsCrash::BadAccess,
        0xC000_001D => WindowsCrash::BadInstruction,
        0xC000_008E | 0xC000_0094 => WindowsCrash::DivisionByZero,
        0xC000_0135 => WindowsCrash::MissingDll,
        0xC000_0374 => WindowsCrash::DamagedHeap,
        0xC000_0409 => WindowsCrash::Abort,
        _ => WindowsCrash::Other,
    };
    crash(format!("{code:#010X}")).into()
}

/// Quotes and joins `words` into one line that can be pasted into PowerShell.
pub fn command_line(words: &[OsString]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./\\:".contains(c);
    let quoted = |word: &OsString| {
        let word = word.to_string_lossy();
        // PowerShell consumes a bare `--`, and splits a word such as `-a.b` at the dot.
        let is_split = word == "--" || word.starts_with('-') && word.contains(['.', ':']);
        if !word.is_empty() && word.chars().all(is_plain) && !is_split {
            return word.into_owned();
        }
        let doubled = word
            .chars()
            .flat_map(|c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 }));
        format!("'{}'", doubled.collect::<String>())
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Installs `handler` for Ctrl-C and Ctrl-Break.
pub fn on_interrupt(handler: fn()) {
    // Without the handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(handler);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_pastes_into_powershell() {
        let words = [
            "snakediff",
            r"out\뱀-1.in",
            "--solution",
            "[골드] it's $5.py",
            "--",
            "a,b",
            "",
        ];
        assert_eq!(
            command_line(&words.map(OsString::from)),
            r"snakediff out\뱀-1.in --solution '[골드] it''s $5.py' '--' 'a,b' ''"
        );
    }
}
