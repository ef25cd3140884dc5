//! Starts a program in a session of its own, so that it can be killed together with its descendants. `once`, `worker`
//! and `watch` use a `ProcessTree` to read the program's output, measure it and kill it.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self as sys, Pid, Signal, WaitId, WaitIdOptions};

use super::child::ChildSetup;
use super::{Confinement, kernel, sessions};
use crate::process::launch::TICK;
use crate::process::launch::{Purpose, ResourceUsage};
use crate::process::{Capture, End, Launch};

/// The number of bytes in one unit of `ru_maxrss`.
const PEAK_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};

/// A running program and its descendants. Dropping it kills them.
pub struct ProcessTree {
    /// The process that the harness started. Its id is also the id of its session and of its process group.
    leader: Pid,
    /// The pipes of standard output and standard error. Each becomes `None` once it is closed.
    outputs: [Option<OwnedFd>; 2],
    /// The harness's ends of a worker's `SNAKEDIFF_GO` and `SNAKEDIFF_DONE` pipes. `None` for a single run.
    control: Option<(PipeWriter, PipeReader)>,
    /// A descriptor that becomes readable when the leader exits, if the system offers one.
    exit: Option<OwnedFd>,
    meter: kernel::Meter,
    /// The write end of a pipe, which is closed however the harness dies. Linux then kills the process group.
    _lifeline: PipeWriter,
    is_finished: bool,
}

impl ProcessTree {
    pub(in crate::process) fn start(
        launch: &Launch,
        stdin: &File,
        purpose: Purpose,
    ) -> io::Result<Self> {
        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let confinement = launch
            .is_confined
            .then(|| Confinement::to(&launch.folder))
            .transpose()?;
        let mut command = launch.command(confinement.as_ref().map_or(&[], Confinement::wrapper));
        command
            .stdin(stdin.try_clone()?)
            .stdout(their_stdout)
            .stderr(their_stderr);

        let (their_lifeline, lifeline) = io::pipe()?;
        let (mut their_pipes, mut control) = (Vec::<OwnedFd>::new(), None);
        if let Purpose::Worker = purpose {
            let ((their_go, go), (done, their_done)) = (io::pipe()?, io::pipe()?);
            command
                .env("SNAKEDIFF_GO", format!("/dev/fd/{}", their_go.as_raw_fd()))
                .env(
                    "SNAKEDIFF_DONE",
                    format!("/dev/fd/{}", their_done.as_raw_fd()),
                );
            their_pipes = vec![their_go.into(), their_done.into()];
            control = Some((go, done));
        }
        let setup = ChildSetup {
            purpose,
            stack: launch.stack,
            fixed_addresses: launch.fixed_addresses,
            confinement,
            lifeline: their_lifeline.as_raw_fd(),
            pipes: their_pipes.iter().map(AsRawFd::as_raw_fd).collect(),
        };
        // SAFETY: between fork and exec the closure makes system calls and nothing else.
        unsafe { command.pre_exec(move || setup.apply()) };

        let outputs: [OwnedFd; 2] = [stdout.into(), stderr.into()];
        outputs
            .iter()
            .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        // Lock before the fork, or another thread's `sweep` could mistake the new child for a stray and kill it.
        let mut spared = sessions::spared();
        let leader = Pid::from_child(&command.spawn()?);
        spared.started.push(leader.as_raw_pid());
        Ok(Self {
            leader,
            outputs: outputs.map(Some),
            control,
            exit: kernel::exit_signal(leader),
            meter: kernel::Meter::new(leader),
            _lifeline: lifeline,
            is_finished: false,
        })
    }

    /// Collects output for at most a tick. Returns `true` once the leader has exited or a worker has replied.
    pub fn wait(&mut self, captures: &mut [Capture; 2]) -> io::Result<bool> {
        let done = self
            .control
            .as_ref()
            .map(|(_, done)| done.as_fd())
            .or(self.exit.as_ref().map(AsFd::as_fd));
        let watched = done
            .into_iter()
            .chain(self.outputs.iter().flatten().map(AsFd::as_fd));
        let mut fds: Vec<_> = watched
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        let time = if done.is_some() { TICK } else { TICK / 10 };
        match poll(
            &mut fds,
            Some(&Timespec {
                tv_sec: 0,
                tv_nsec: time.subsec_nanos().into(),
            }),
        ) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_done = if done.is_some() {
            !fds[0].revents().is_empty()
        } else {
            self.has_exited()
        };
        for (output, capture) in self.outputs.iter_mut().zip(captures) {
            if let Some(pipe) = output
                && !drain(pipe, capture)?
            {
                *output = None;
            }
        }
        Ok(is_done)
    }

    /// Measures the tree's CPU time so far and its current memory.
    pub(in crate::process) fn usage(&mut self) -> ResourceUsage {
        self.meter.usage()
    }

    /// Asks a worker to run the next case.
    pub fn send_go(&mut self) -> io::Result<()> {
        self.control
            .as_mut()
            .ok_or(io::ErrorKind::NotConnected)?
            .0
            .write_all(b"!")
    }

    /// Fills `reply` from a worker's `SNAKEDIFF_DONE` pipe.
    pub fn read_reply(&mut self, reply: &mut [u8]) -> io::Result<()> {
        self.control
            .as_mut()
            .ok_or(io::ErrorKind::NotConnected)?
            .1
            .read_exact(reply)
    }

    /// Whether the leader has exited. This does not reap it, since its id must not be reused until its group is killed.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(sys::waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    /// Kills whatever still runs. Returns how the leader ended, with its CPU time and peak memory.
    pub(in crate::process) fn finish(&mut self) -> (End, ResourceUsage) {
        self.is_finished = true;
        self.meter.end_descendants();
        // This fails only if the group is already gone.
        let _ = sys::kill_process_group(self.leader, Signal::KILL);
        let (mut status, mut usage) = (0, no_usage());
        // SAFETY: both pointers are to live values of the right types.
        while unsafe { libc::wait4(self.leader.as_raw_pid(), &raw mut status, 0, &raw mut usage) }
            < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        let mut spared = sessions::spared();
        spared
            .started
            .retain(|&session| session != self.leader.as_raw_pid());
        sessions::sweep(&spared);

        let status = ExitStatus::from_raw(status);
        let (cpu, memory) = (cpu_of(&usage), usage.ru_maxrss as u64 * PEAK_UNIT);
        let end = status
            .signal()
            .map_or_else(|| End::Exited(status.code().unwrap_or(1)), End::Crashed);
        (
            end,
            ResourceUsage {
                cpu,
                memory,
                is_runnable: false,
            },
        )
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.is_finished {
            self.finish();
        }
    }
}

/// Reads what the pipe holds now, up to a limit in case the writer never stops. Returns `false` at end of file.
fn drain(pipe: &OwnedFd, capture: &mut Capture) -> io::Result<bool> {
    let mut buffer = [std::mem::MaybeUninit::uninit(); 64 << 10];
    for _ in 0..16 {
        match rustix::io::read(pipe, &mut buffer) {
            Ok(([], _)) => return Ok(false),
            Ok((bytes, spare)) => {
                capture.push(bytes);
                if !spare.is_empty() {
                    break;
                }
            }
            Err(Errno::AGAIN) => break,
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(true)
}

/// The highest peak memory, in bytes, that says nothing about a child. A child's count starts from its parent's, so a
/// peak up to this may be the harness's own.
pub fn peak_memory_floor() -> u64 {
    2 * own_usage().ru_maxrss as u64 * PEAK_UNIT
}

/// The CPU time that the harness has used, without its children.
pub fn own_cpu() -> Duration {
    cpu_of(&own_usage())
}

fn own_usage() -> libc::rusage {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut usage) };
    usage
}

fn cpu_of(usage: &libc::rusage) -> Duration {
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1_000);
    time(usage.ru_utime) + time(usage.ru_stime)
}

fn no_usage() -> libc::rusage {
    // SAFETY: the struct is made of integers.
    unsafe { std::mem::zeroed() }
}
