//! What the watchdog needs of Windows: a thread's CPU clock.
//!
//! Windows runs no handler for an abort, and none is installed for a stack overflow. Both fail the run by themselves.

use std::ffi::c_void;
use std::io::Write;
use std::time::Duration;

use super::death::Death;

/// Windows ends every other thread before it tells the caller of `exit`, so no watchdog is left to write the report.
pub(super) const OTHER_THREADS_OUTLIVE_A_DEATH: bool = false;

const THREAD_QUERY_INFORMATION: u32 = 0x40;

// These are declared here, since the crate that has them would take the library past the 25 dependencies that `.ci/run` allows.
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentThreadId() -> u32;
    safe fn GetCurrentProcess() -> *mut c_void;
    safe fn OpenThread(access: u32, is_inherited: i32, thread: u32) -> *mut c_void;
    fn GetThreadTimes(
        thread: *mut c_void,
        created: *mut u64,
        ended: *mut u64,
        kernel: *mut u64,
        user: *mut u64,
    ) -> i32;
    fn CloseHandle(handle: *mut c_void) -> i32;
    fn TerminateProcess(process: *mut c_void, status: u32) -> i32;
}

/// A thread needs no setup on Windows.
pub(super) struct ThreadSetup;

impl ThreadSetup {
    pub(super) fn new(_on_death: fn(Death)) -> Self {
        Self
    }
}

pub(super) fn write_to_stderr(bytes: &[u8]) {
    // There is nowhere left to report a failure to write.
    let _ = std::io::stderr().write_all(bytes);
}

/// Ends the process without running any handler.
pub fn exit_now(status: u8) -> ! {
    // SAFETY: the handle is that of this process.
    unsafe { TerminateProcess(GetCurrentProcess(), status.into()) };
    std::process::abort()
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    ThreadClock(GetCurrentThreadId()).now().unwrap_or_default()
}

/// One thread's CPU clock, which any thread can read.
#[derive(Clone, Copy)]
pub(super) struct ThreadClock(u32);

impl ThreadClock {
    pub(super) fn of_this_thread() -> Option<Self> {
        Some(Self(GetCurrentThreadId()))
    }

    /// `None` once the thread has ended.
    pub(super) fn now(self) -> Option<Duration> {
        let thread = OpenThread(THREAD_QUERY_INFORMATION, 0, self.0);
        let [mut created, mut ended, mut kernel, mut user] = [0; 4];
        // SAFETY: each result goes to a live value of a `FILETIME`'s size, and the handle is ours to close.
        let is_read = !thread.is_null()
            && unsafe {
                let result = GetThreadTimes(
                    thread,
                    &raw mut created,
                    &raw mut ended,
                    &raw mut kernel,
                    &raw mut user,
                );
                CloseHandle(thread);
                result != 0
            };
        // Windows counts in units of 100 ns.
        is_read.then(|| Duration::from_nanos(100 * (kernel + user)))
    }
}
