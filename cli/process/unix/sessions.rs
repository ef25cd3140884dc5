//! Finds and kills strays: orphans that the harness has adopted (only Linux allows that), and whose session is neither
//! inherited nor that of a running program. `ProcessTree::finish` sweeps for them whenever a process tree ends.
//!
//! The list of sessions to spare is process-wide because orphans are adopted by the whole process, not by one thread,
//! and because the Ctrl-C handler must reach every child.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{self as sys, Pid, Signal, WaitOptions};

use super::kernel;

/// A session id. It is not a `Pid`, since a session that began outside this process's namespace has the id 0.
type Session = libc::pid_t;

fn session_of(pid: Pid) -> Option<Session> {
    // SAFETY: the call takes no pointers.
    Some(unsafe { libc::getsid(pid.as_raw_pid()) }).filter(|&session| session >= 0)
}

/// The sessions that `sweep` must leave alone.
pub struct Spared {
    /// The sessions of the harness and of the children that it already had before it started any.
    inherited: Vec<Session>,
    /// The sessions of the programs that are running.
    pub started: Vec<Session>,
}

/// Locks the list of spared sessions. The first call also makes the harness adopt orphans.
pub fn spared() -> MutexGuard<'static, Spared> {
    static SPARED: LazyLock<Mutex<Spared>> = LazyLock::new(|| {
        kernel::adopt_orphans();
        // `SIGCHLD` may be inherited as ignored, which would discard every child's exit status.
        // SAFETY: no handler is installed.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let inherited = kernel::adopted().into_iter().chain([sys::getpid()]);
        Mutex::new(Spared {
            inherited: inherited.filter_map(session_of).collect(),
            started: Vec::new(),
        })
    });
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every running program and every stray. The lock is never released, so no program can be started afterwards.
pub fn end_every_child() {
    let mut spared = spared();
    for group in spared.started.drain(..).filter_map(Pid::from_raw) {
        // This fails only if the group is already gone.
        let _ = sys::kill_process_group(group, Signal::KILL);
    }
    sweep(&spared);
    std::mem::forget(spared);
}

/// Kills and reaps every stray. It repeats until it can kill no more, since a stray's children are adopted in turn.
pub fn sweep(spared: &Spared) {
    let is_spared =
        |session| spared.inherited.contains(&session) || spared.started.contains(&session);
    let is_stray = |pid: &Pid| session_of(*pid).is_some_and(|session| !is_spared(session));
    loop {
        let strays: Vec<Pid> = kernel::adopted().into_iter().filter(is_stray).collect();
        let ended = |&&pid: &&Pid| {
            sys::kill_process(pid, Signal::KILL).is_ok()
                && sys::waitpid(Some(pid), WaitOptions::empty()).is_ok()
        };
        if strays.iter().filter(ended).count() == 0 {
            return;
        }
    }
}
