//! A process and its descendants, in a session of their own so that they can be ended together.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::process::{self as sys, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::{Launch, platform};

/// Where a worker finds its two control pipes. The workers' sources repeat these numbers.
const CONTROL_FDS: [RawFd; 2] = [198, 199];

/// Not a `Pid`, since a session that began outside this process's namespace is number 0.
type Session = libc::pid_t;

fn session_of(pid: Pid) -> Option<Session> {
    // SAFETY: the call takes no pointers.
    Some(unsafe { libc::getsid(pid.as_raw_pid()) }).filter(|&session| session >= 0)
}

/// The sessions that are not to be swept: those in use, and any that this process began with.
fn spared() -> MutexGuard<'static, Vec<Session>> {
    static SPARED: LazyLock<Mutex<Vec<Session>>> = LazyLock::new(|| {
        platform::adopt_orphans();
        // A parent may pass this signal on as ignored, which throws every exit status away.
        // SAFETY: no handler is installed.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let inherited = platform::children(sys::getpid()).into_iter().chain([sys::getpid()]);
        Mutex::new(inherited.filter_map(session_of).collect())
    });
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Family {
    leader: Pid,
    pub outputs: [OwnedFd; 2],
    finished: bool,
}

impl Family {
    pub fn start(
        launch: &Launch,
        stdin: &File,
        control: Option<[RawFd; 2]>,
        cpu: Option<Duration>,
    ) -> io::Result<Self> {
        let ((stdout, child_stdout), (stderr, child_stderr)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]).current_dir(&launch.folder);
        command.stdin(Stdio::from(stdin.try_clone()?)).stdout(child_stdout).stderr(child_stderr);
        for (name, value) in &launch.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let Launch { stack, fixed_addresses, .. } = *launch;
        // SAFETY: between fork and exec the closure makes system calls and nothing else.
        unsafe { command.pre_exec(move || set_up_child(stack, fixed_addresses, control, cpu)) };

        let outputs: [OwnedFd; 2] = [stdout.into(), stderr.into()];
        outputs.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        // Locked from before the fork, or another thread's sweep could take the child for a stray.
        let mut spared = spared();
        let leader = Pid::from_child(&command.spawn()?);
        spared.push(leader.as_raw_pid());
        Ok(Self { leader, outputs, finished: false })
    }

    pub fn leader(&self) -> Pid {
        self.leader
    }

    /// Does not reap the leader, whose number must stay taken until its group is killed.
    pub fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(sys::waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    /// Ends whatever still runs. Returns the leader's wait status, CPU time and peak memory.
    pub fn finish(&mut self) -> (i32, Duration, u64) {
        self.finished = true;
        // It fails only if the group is gone already.
        let _ = sys::kill_process_group(self.leader, Signal::KILL);
        let (mut status, mut usage) = (0, no_usage());
        // SAFETY: both pointers are to live values of the right types.
        while unsafe { libc::wait4(self.leader.as_raw_pid(), &raw mut status, 0, &raw mut usage) } < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        let mut spared = spared();
        spared.retain(|&session| session != self.leader.as_raw_pid());
        sweep(&spared);
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1_000);
        (status, time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * platform::PEAK_UNIT)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.finished {
            self.finish();
        }
    }
}

/// Ends the descendants that left their group and came to this process as orphans.
fn sweep(spared: &[Session]) {
    let is_stray = |pid: &Pid| session_of(*pid).is_some_and(|session| !spared.contains(&session));
    loop {
        let strays: Vec<Pid> = platform::children(sys::getpid()).into_iter().filter(is_stray).collect();
        let ended = |&&pid: &&Pid| {
            sys::kill_process(pid, Signal::KILL).is_ok()
                && sys::waitpid(Some(pid), WaitOptions::empty()).is_ok()
        };
        if strays.iter().filter(ended).count() == 0 {
            return;
        }
    }
}

fn set_up_child(
    stack: Option<u64>,
    fixed_addresses: bool,
    control: Option<[RawFd; 2]>,
    cpu: Option<Duration>,
) -> io::Result<()> {
    sys::setsid()?;
    // Its orphans then stay its own while it lives, where they are measured and not swept.
    platform::adopt_orphans();
    if fixed_addresses {
        platform::fix_addresses();
    }
    // The limit on CPU time matters only if the harness is killed before it can stop the child.
    let cpu = cpu.map(|time| time.as_secs().saturating_mul(2).saturating_add(5));
    for (resource, wanted) in [(Resource::Core, Some(0)), (Resource::Stack, stack), (Resource::Cpu, cpu)] {
        if let Some(wanted) = wanted {
            let maximum = sys::getrlimit(resource).maximum;
            sys::setrlimit(
                resource,
                Rlimit { current: Some(maximum.map_or(wanted, |most| wanted.min(most))), maximum },
            )?;
        }
    }
    for (from, to) in control.into_iter().flatten().zip(CONTROL_FDS) {
        // SAFETY: `from` is open, and nothing else in the child uses `to`.
        if unsafe { libc::dup2(from.as_raw_fd(), to) < 0 || libc::fcntl(to, libc::F_SETFD, 0) < 0 } {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

pub fn own_peak() -> u64 {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut usage) };
    usage.ru_maxrss as u64 * platform::PEAK_UNIT
}

fn no_usage() -> libc::rusage {
    // SAFETY: the struct is made of integers.
    unsafe { std::mem::zeroed() }
}
