//! Finds and ends the descendants that left their session and came to this process as orphans.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{self as sys, Pid, Signal, WaitOptions};

use super::kernel;

/// Not a `Pid`, since a session that began outside this process's namespace is number 0.
type Session = libc::pid_t;

fn session_of(pid: Pid) -> Option<Session> {
    // SAFETY: the call takes no pointers.
    Some(unsafe { libc::getsid(pid.as_raw_pid()) }).filter(|&session| session >= 0)
}

/// The sessions that are not to be swept.
pub struct Spared {
    /// Those that this process began with.
    inherited: Vec<Session>,
    /// Those of the programs that are running.
    pub started: Vec<Session>,
}

pub fn spared() -> MutexGuard<'static, Spared> {
    static SPARED: LazyLock<Mutex<Spared>> = LazyLock::new(|| {
        kernel::adopt_orphans();
        // A parent may pass this signal on as ignored, which throws every exit status away.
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

/// No other can be started afterwards.
pub fn end_every_child() {
    let mut spared = spared();
    for group in spared.started.drain(..).filter_map(Pid::from_raw) {
        // It fails only if the group is gone already.
        let _ = sys::kill_process_group(group, Signal::KILL);
    }
    sweep(&spared);
    std::mem::forget(spared);
}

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
