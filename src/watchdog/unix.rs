//! What the watchdog needs from a Unix system: a thread's CPU clock, and handlers for `exit` and the fatal signals.
//!
//! A process has only one handler for each signal, so the handlers are installed once and their state is in statics.

use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::Duration;

use super::death::Death;

/// On Unix the other threads keep running while one is in a handler, so the watchdog can write the report.
pub(super) const OTHER_THREADS_OUTLIVE_A_DEATH: bool = true;

const FATAL_SIGNALS: [(c_int, Death); 6] = [
    (libc::SIGABRT, Death::Abort),
    (libc::SIGSEGV, Death::BadAccess),
    (libc::SIGBUS, Death::BadAccess),
    (libc::SIGILL, Death::BadInstruction),
    (libc::SIGTRAP, Death::BadInstruction),
    (libc::SIGFPE, Death::BadInstruction),
];
/// The size of the handlers' stack. It is enough for libFuzzer's handler too, which prints a stack trace.
const SIGNAL_STACK_BYTES: usize = 256 << 10;

/// The function that our handlers call. Like the handlers themselves, it is set once for the whole process.
static ON_DEATH: OnceLock<fn(Death)> = OnceLock::new();
/// What each of the [`FATAL_SIGNALS`] did before our handler was installed.
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; FATAL_SIGNALS.len()]> = OnceLock::new();

/// Keeps a separate stack for this thread's signal handlers, which they need when its own stack has overflowed.
pub(super) struct ThreadSetup {
    /// The stack's memory. `None` if the thread already had such a stack, from Rust's runtime or from a sanitizer.
    signal_stack: Option<Vec<u8>>,
}

impl ThreadSetup {
    /// Sets up the calling thread. The first call in a process also installs the handlers, which call `on_death`.
    pub(super) fn new(on_death: fn(Death)) -> Self {
        EARLIER_ACTIONS.get_or_init(|| {
            ON_DEATH.get_or_init(|| on_death);
            // SAFETY: the function does not unwind.
            unsafe { libc::atexit(on_exit) };
            FATAL_SIGNALS.map(|(signal, _)| install_handler(signal))
        });
        // SAFETY: the struct is plain data, and the call only fills it in.
        let current = unsafe {
            let mut current: libc::stack_t = std::mem::zeroed();
            libc::sigaltstack(null(), &raw mut current);
            current
        };
        let mut signal_stack =
            (current.ss_flags & libc::SS_DISABLE != 0).then(|| vec![0; SIGNAL_STACK_BYTES]);
        if let Some(stack) = &mut signal_stack {
            set_signal_stack(stack, 0);
        }
        Self { signal_stack }
    }
}

impl Drop for ThreadSetup {
    fn drop(&mut self) {
        if let Some(stack) = &mut self.signal_stack {
            set_signal_stack(stack, libc::SS_DISABLE);
        }
    }
}

fn set_signal_stack(stack: &mut [u8], flags: c_int) {
    let stack = libc::stack_t {
        ss_sp: stack.as_mut_ptr().cast(),
        ss_flags: flags,
        ss_size: stack.len(),
    };
    // SAFETY: `ThreadSetup` keeps the memory alive until it has disabled the stack.
    unsafe { libc::sigaltstack(&raw const stack, null_mut()) };
}

/// Installs our handler for `signal`, and returns the action that it replaces.
fn install_handler(signal: c_int) -> libc::sigaction {
    // SAFETY: the structs are plain data, and the handler has the signature that `SA_SIGINFO` asks for.
    unsafe {
        let [mut action, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(signal, &raw const action, &raw mut earlier);
        earlier
    }
}

/// Passes `death` to the callback that was installed with the handlers.
fn report(death: Death) {
    if let Some(on_death) = ON_DEATH.get() {
        on_death(death);
    }
}

extern "C" fn on_exit() {
    report(Death::Exit);
}

/// Has an engine's death reported, and then hands the signal to the action that was there before.
extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    let Some(at) = FATAL_SIGNALS.iter().position(|&(fatal, _)| fatal == signal) else {
        return;
    };
    report(FATAL_SIGNALS[at].1);
    // SAFETY: the action came from `sigaction`, and the system passes a valid `info`.
    unsafe {
        match EARLIER_ACTIONS.get() {
            Some(earlier) => _ = libc::sigaction(signal, &raw const earlier[at], null_mut()),
            None => _ = libc::signal(signal, libc::SIG_DFL),
        }
        // A bad access happens again when this returns, with the address that the earlier handler needs.
        let happens_again = FATAL_SIGNALS[at].1 == Death::BadAccess && (*info).si_code > 0;
        if !happens_again {
            libc::raise(signal);
        }
    }
}

pub(super) fn write_to_stderr(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { libc::write(libc::STDERR_FILENO, bytes.as_ptr().cast(), bytes.len()) };
}

/// Ends the process without running any handler, neither ours nor libFuzzer's.
pub fn exit_now(status: u8) -> ! {
    // SAFETY: the call takes no pointers.
    unsafe { libc::_exit(status.into()) }
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    read_clock(libc::CLOCK_THREAD_CPUTIME_ID).unwrap_or_default()
}

fn read_clock(clock: libc::clockid_t) -> Option<Duration> {
    // SAFETY: the struct is plain data, and the call only fills it in.
    let (failed, time) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(clock, &raw mut time) != 0, time)
    };
    (!failed).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// One thread's CPU clock, which any thread can read.
#[cfg(not(target_vendor = "apple"))]
#[derive(Clone, Copy)]
pub(super) struct ThreadClock(libc::clockid_t);

#[cfg(not(target_vendor = "apple"))]
impl ThreadClock {
    pub(super) fn of_this_thread() -> Option<Self> {
        let mut clock = 0;
        // SAFETY: the thread is alive, and the result goes to a live value.
        (unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &raw mut clock) } == 0)
            .then_some(Self(clock))
    }

    /// `None` once the thread has ended.
    pub(super) fn now(self) -> Option<Duration> {
        read_clock(self.0)
    }
}

/// One thread's CPU clock, which any thread can read.
#[cfg(target_vendor = "apple")]
#[derive(Clone, Copy)]
pub(super) struct ThreadClock(libc::mach_port_t);

#[cfg(target_vendor = "apple")]
impl ThreadClock {
    pub(super) fn of_this_thread() -> Option<Self> {
        // SAFETY: the thread is alive.
        Some(Self(unsafe {
            libc::pthread_mach_thread_np(libc::pthread_self())
        }))
    }

    /// `None` once the thread has ended.
    pub(super) fn now(self) -> Option<Duration> {
        let mut count = libc::THREAD_BASIC_INFO_COUNT;
        // SAFETY: the struct is plain data of the size that `count` gives, and the call only fills it in.
        let (result, info) = unsafe {
            let mut info: libc::thread_basic_info = std::mem::zeroed();
            let flavor = libc::THREAD_BASIC_INFO as libc::thread_flavor_t;
            (
                libc::thread_info(self.0, flavor, (&raw mut info).cast(), &raw mut count),
                info,
            )
        };
        let time = |time: libc::time_value_t| {
            Duration::new(time.seconds as u64, time.microseconds as u32 * 1_000)
        };
        (result == libc::KERN_SUCCESS).then(|| time(info.user_time) + time(info.system_time))
    }
}
