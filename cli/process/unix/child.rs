//! Sets up a child between fork and exec: its session, resource limits, confinement and inherited pipes.
//! `ProcessTree::start` runs this as the command's `pre_exec` hook.

use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

use rustix::process::{self as sys, Resource, Rlimit};

use super::{Confinement, kernel};
use crate::process::launch::{Purpose, system_cpu_limit};

/// The CPU time from which a worker's `system_cpu_limit` limit is computed. That limit ends a worker whose harness is gone.
/// Any other worker that reaches it is replaced.
const WORKERS_CPU: Duration = Duration::from_secs(30);

/// The settings that a child applies to itself. `stack` and `fixed_addresses` are copied from its `Launch`.
pub struct ChildSetup {
    pub purpose: Purpose,
    pub stack: Option<u64>,
    pub fixed_addresses: bool,
    pub confinement: Option<Confinement>,
    /// The read end of a pipe whose write end is closed when the harness dies.
    pub lifeline: RawFd,
    /// The child's ends of a worker's two pipes. Empty for a single run.
    pub pipes: Vec<RawFd>,
}

impl ChildSetup {
    /// Applies the settings to the calling process. It runs between fork and exec, and so makes only system calls.
    pub fn apply(&self) -> io::Result<()> {
        sys::setsid()?;
        // While the child lives, its orphans stay in its process tree, so they are measured and `sweep` leaves them.
        kernel::adopt_orphans();
        if self.fixed_addresses {
            kernel::fix_addresses();
        }
        let cpu = if let Purpose::Once(cpu) = self.purpose {
            cpu
        } else {
            WORKERS_CPU
        };
        limit(Resource::Cpu, system_cpu_limit(cpu).as_secs());
        limit(Resource::Core, 0);
        if let Some(stack) = self.stack {
            limit(Resource::Stack, stack);
        }
        if let Some(confinement) = &self.confinement {
            confinement.enter()?;
        }
        for &kept in self.pipes.iter().chain([&self.lifeline]) {
            // SAFETY: the call takes no pointers. It keeps the descriptor open across the exec.
            if unsafe { libc::fcntl(kept, libc::F_SETFD, 0) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        kernel::die_when_closed(self.lifeline);
        Ok(())
    }
}

/// Sets the soft limit on `resource` as near to `wanted` as is allowed. An error, which macOS returns for some values,
/// is ignored so that the run can go ahead.
fn limit(resource: Resource, wanted: u64) {
    let maximum = sys::getrlimit(resource).maximum;
    let _ = sys::setrlimit(
        resource,
        Rlimit {
            current: Some(maximum.map_or(wanted, |most| wanted.min(most))),
            maximum,
        },
    );
}
