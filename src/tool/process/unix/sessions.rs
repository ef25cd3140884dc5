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

/// The sessions that are not to be swept: those in use, and any that this process began with.
pub fn spared() -> MutexGuard<'static, Vec<Session>> {
    static SPARED: LazyLock<Mutex<Vec<Session>>> = LazyLock::new(|| {
        kernel::adopt_orphans();
        // A parent may pass this signal on as ignored, which throws every exit status away.
        // SAFETY: no handler is installed.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let inherited = kernel::adopted().into_iter().chain([sys::getpid()]);
        Mutex::new(inherited.filter_map(session_of).collect())
    });
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn sweep(spared: &[Session]) {
    let is_stray = |pid: &Pid| session_of(*pid).is_some_and(|session| !spared.contains(&session));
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
