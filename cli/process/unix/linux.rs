//! Measures and controls processes with Linux's own features: `/proc`, pidfds and child subreapers. The rest of `unix`
//! uses this module as `kernel`. `portable` has the same functions for other systems.

use std::fs::{self, File};
use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::sync::LazyLock;
use std::time::Duration;

use procfs::process::{Process, Task};
use rustix::process::{self as sys, Pid, PidfdFlags};

use crate::process::launch::ResourceUsage;

/// Creates a file with no name for a program's standard input, in memory if possible.
pub fn anonymous_file() -> io::Result<File> {
    rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)
        .map(File::from)
        .or_else(|_| tempfile::tempfile())
}

/// Returns a descriptor that becomes readable when the process exits, or `None` if the kernel gives none.
pub fn exit_signal(pid: Pid) -> Option<OwnedFd> {
    sys::pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Makes the calling process the new parent of its orphaned descendants. If the kernel refuses, only descendants that
/// stay in their process group can be killed.
pub fn adopt_orphans() {
    let _ = sys::set_child_subreaper(Some(Pid::INIT));
}

/// The children of this process, the adopted ones included.
pub fn adopted() -> Vec<Pid> {
    process(sys::getpid())
        .iter()
        .flat_map(threads)
        .flat_map(|thread| children(&thread))
        .collect()
}

/// Turns off address randomisation for the program that the calling process is about to execute.
pub fn fix_addresses() {
    // SAFETY: the call takes no pointers.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

/// Asks the kernel to kill the caller's process group when the other end of `pipe` is closed.
pub fn die_when_closed(pipe: RawFd) {
    /// The `fcntl` command that chooses which signal `O_ASYNC` sends.
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: the calls take no pointers.
    unsafe {
        libc::fcntl(pipe, libc::F_SETOWN, -libc::getpid());
        libc::fcntl(pipe, F_SETSIG, libc::SIGKILL);
        libc::fcntl(pipe, libc::F_SETFL, libc::O_ASYNC);
    }
}

/// Measures a process tree by reading `/proc`.
pub struct Meter {
    leader: Pid,
}

impl Meter {
    pub fn new(leader: Pid) -> Self {
        Self { leader }
    }

    /// Adds up the CPU time and the unshared resident memory of the leader and all its descendants.
    pub fn usage(&mut self) -> ResourceUsage {
        let (mut usage, mut waiting) = (ResourceUsage::default(), vec![self.leader]);
        while let Some(pid) = waiting.pop() {
            let Some(process) = process(pid) else {
                continue;
            };
            let (Ok(times), Ok(pages)) = (process.stat(), process.statm()) else {
                continue;
            };
            // Count the process's own time, and the time of the children that it has waited for.
            let ticks = times.utime + times.stime + (times.cutime + times.cstime).unsigned_abs();
            usage.cpu += Duration::from_millis(ticks * 1_000 / procfs::ticks_per_second());
            usage.memory += pages.resident.saturating_sub(pages.shared) * procfs::page_size();
            for thread in threads(&process) {
                usage.is_runnable =
                    usage.is_runnable || thread.stat().is_ok_and(|stat| "RD".contains(stat.state));
                waiting.extend(children(&thread));
            }
        }
        usage
    }

    /// Does nothing on Linux: the harness adopts the descendants that left the process group, and `sweep` kills them.
    pub fn end_descendants(&self) {}
}

/// Opens a process's entry in `/proc`. Returns `None` if the process is gone, or if `/proc` belongs to another
/// namespace and so describes other processes.
fn process(pid: Pid) -> Option<Process> {
    static IS_OURS: LazyLock<bool> = LazyLock::new(|| {
        fs::read_link("/proc/self").is_ok_and(|own| own == sys::getpid().to_string())
    });
    IS_OURS.then(|| Process::new(pid.as_raw_pid()).ok())?
}

fn threads(process: &Process) -> impl Iterator<Item = Task> + use<> {
    process.tasks().into_iter().flatten().flatten()
}

fn children(thread: &Task) -> impl Iterator<Item = Pid> + use<> {
    thread
        .children()
        .into_iter()
        .flatten()
        .filter_map(|child| Pid::from_raw(child.cast_signed()))
}
