//! What a child does to itself between fork and exec.

use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

use rustix::process::{self as sys, Resource, Rlimit};

use super::{Confinement, kernel};
use crate::process::launch::{Role, last_resort};

/// Where a child finds its lifeline, and a worker its two pipes. `fork_server.c` repeats these.
pub const LIFELINE: RawFd = 197;
pub const GO: RawFd = 198;
pub const DONE: RawFd = 199;

/// A worker is replaced when it has used this much, which ends one whose harness is gone.
const WORKERS_CPU: Duration = Duration::from_secs(30);

pub struct Setup {
    pub role: Role,
    pub stack: Option<u64>,
    pub fixed_addresses: bool,
    pub confinement: Option<Confinement>,
    /// Open descriptors, and the numbers that they are to have.
    pub passed: Vec<(RawFd, RawFd)>,
}

impl Setup {
    /// Makes system calls and nothing else.
    pub fn apply(&self) -> io::Result<()> {
        sys::setsid()?;
        // Its orphans then stay its own while it lives, where they are measured and not swept.
        kernel::adopt_orphans();
        if self.fixed_addresses {
            kernel::fix_addresses();
        }
        let cpu = if let Role::Once(cpu) = self.role {
            cpu
        } else {
            WORKERS_CPU
        };
        limit(Resource::Cpu, last_resort(cpu).as_secs());
        limit(Resource::Core, 0);
        if let Some(stack) = self.stack {
            limit(Resource::Stack, stack);
        }
        if let Some(confinement) = &self.confinement {
            confinement.enter()?;
        }
        for &(from, to) in &self.passed {
            // SAFETY: `from` is open, and nothing else in the child uses `to`.
            if unsafe { libc::dup2(from, to) < 0 || libc::fcntl(to, libc::F_SETFD, 0) < 0 } {
                return Err(io::Error::last_os_error());
            }
        }
        kernel::die_when_closed(LIFELINE);
        Ok(())
    }
}

/// As near to `wanted` as is allowed. A refusal, which macOS gives for some values, stops no run.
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
