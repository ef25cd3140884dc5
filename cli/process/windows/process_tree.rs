//! Starts a program in a Job Object of its own, so that it can be killed together with its descendants. `once`,
//! `worker` and `watch` use a `ProcessTree` to read the program's output, measure it and kill it.
//!
//! The list of live jobs is process-wide because the Ctrl-C handler, which takes no arguments, must reach every child.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::integrity::{self, LowLabel};
use super::job::{self, Job};
use super::pipes;
use crate::process::launch::TICK;
use crate::process::launch::{Purpose, ResourceUsage, system_cpu_limit};
use crate::process::{Capture, End, Launch};
use crate::words::{Message, WindowsCrash};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Resumes a suspended process. The standard library does not expose the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// How long `wait` sleeps between two checks of the pipes.
const POLL: Duration = Duration::from_micros(200);

/// Locks the list of the jobs of all running programs.
fn live_jobs() -> MutexGuard<'static, Vec<Weak<Job>>> {
    static LIVE: Mutex<Vec<Weak<Job>>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every child and waits for it, since a live process locks its working directory. The list stays locked, so no
/// program can be started afterwards.
pub fn end_every_child() {
    let jobs = live_jobs();
    jobs.iter()
        .filter_map(Weak::upgrade)
        .for_each(|job| job.end());
    std::mem::forget(jobs);
}

/// A running program and its descendants. Dropping it kills them.
pub struct ProcessTree {
    leader: Child,
    job: Arc<Job>,
    /// The pipes of standard output and standard error.
    outputs: [File; 2],
    control: Option<WorkerPipes>,
}

/// The harness's ends of a worker's `SNAKEDIFF_GO` and `SNAKEDIFF_DONE` pipes.
struct WorkerPipes {
    go: File,
    done: File,
    /// Whether a byte is still to be sent down `go`. It cannot be written until the worker has opened its end.
    is_go_owed: bool,
}

impl ProcessTree {
    pub(in crate::process) fn start(
        launch: &Launch,
        stdin: &File,
        purpose: Purpose,
    ) -> io::Result<Self> {
        // Children inherit this error mode, so a crash opens no dialogue box.
        // SAFETY: the call takes no pointers.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let label = launch.is_confined.then(LowLabel::new).transpose()?;
        if let Some(label) = &label {
            label.put_on(&launch.folder)?;
            integrity::keep_handles_private();
        }
        let ((stdout, their_stdout), (stderr, their_stderr)) =
            (pipes::for_output()?, pipes::for_output()?);
        let mut command = launch.command(&[]);
        command
            .stdin(stdin.try_clone()?)
            .stdout(their_stdout)
            .stderr(their_stderr);
        let (mut control, mut most_cpu) = (None, None);
        match purpose {
            Purpose::Once(cpu) => most_cpu = Some(system_cpu_limit(cpu)),
            Purpose::Worker => {
                let ((go, go_path), (done, done_path)) =
                    (pipes::named(label.as_ref())?, pipes::named(label.as_ref())?);
                command
                    .env("SNAKEDIFF_GO", go_path)
                    .env("SNAKEDIFF_DONE", done_path);
                control = Some(WorkerPipes {
                    go,
                    done,
                    is_go_owed: false,
                });
            }
        }
        let mut live = live_jobs();
        // The leader starts suspended, so that it cannot start a child before it is in the job.
        let mut leader = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        let job = Arc::new(Job::holding(&leader, most_cpu).inspect_err(|_| _ = leader.kill())?);
        live.retain(|job| job.strong_count() > 0);
        live.push(Arc::downgrade(&job));
        drop(live);
        if launch.is_confined {
            // On an error the job is closed, which ends the process before it has run.
            integrity::lower(&leader)?;
        }
        // SAFETY: the handle is open.
        if unsafe { NtResumeProcess(leader.as_raw_handle()) } < 0 {
            return Err(io::Error::other(Message::from(WindowsCrash::NotResumed)));
        }
        Ok(Self {
            leader,
            job,
            outputs: [stdout, stderr],
            control,
        })
    }

    /// Collects output for at most a tick. Returns `true` once the leader has exited or a worker has replied.
    pub fn wait(&mut self, captures: &mut [Capture; 2]) -> io::Result<bool> {
        let started = Instant::now();
        loop {
            let has_replied = self.control.as_mut().is_some_and(|control| {
                control.is_go_owed = control.is_go_owed && control.go.write_all(b"!").is_err();
                pipes::available(&control.done) > 0
            });
            let is_done = has_replied || self.leader.try_wait()?.is_some();
            for (pipe, capture) in self.outputs.iter().zip(&mut *captures) {
                pipes::drain(pipe, capture)?;
            }
            if is_done || started.elapsed() >= TICK {
                return Ok(is_done);
            }
            std::thread::sleep(POLL);
        }
    }

    /// Measures the tree's CPU time so far and its current memory.
    pub(in crate::process) fn usage(&mut self) -> ResourceUsage {
        self.job.usage()
    }

    /// Asks a worker to run the next case. The byte itself is sent by `wait`.
    pub fn send_go(&mut self) -> io::Result<()> {
        self.control
            .as_mut()
            .ok_or(io::ErrorKind::NotConnected)?
            .is_go_owed = true;
        Ok(())
    }

    /// Fills `reply` from a worker's `SNAKEDIFF_DONE` pipe. Returns an error if the worker has not replied.
    pub fn read_reply(&mut self, reply: &mut [u8]) -> io::Result<()> {
        let control = self
            .control
            .as_mut()
            .filter(|control| pipes::available(&control.done) > 0);
        control
            .ok_or(io::ErrorKind::UnexpectedEof)?
            .done
            .read_exact(reply)
    }

    /// Kills whatever still runs. Returns how the leader ended, with the tree's CPU time and the leader's peak memory.
    pub(in crate::process) fn finish(&mut self) -> (End, ResourceUsage) {
        self.job.end();
        let code = self
            .leader
            .wait()
            .ok()
            .and_then(|status| status.code())
            .unwrap_or(1);
        let end = if code.cast_unsigned() >> 28 == 0xC {
            End::Crashed(code)
        } else {
            End::Exited(code)
        };
        let memory = job::memory(&self.leader).PeakWorkingSetSize as u64;
        (
            end,
            ResourceUsage {
                cpu: self.job.cpu(),
                memory,
                is_runnable: false,
            },
        )
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.job.end();
    }
}
