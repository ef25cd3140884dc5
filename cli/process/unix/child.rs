//! What a child does to itself between fork and exec.

use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

use rustix::process::{self as sys, Resource, Rlimit};

use super::{Confinement, kernel};
use crate::process::launch::{Purpose, last_resort};

/// A worker is replaced when it has used this much, which ends one whose harness is gone.
const WORKERS_CPU: Duration = Duration::from_secs(30);

pub struct ChildSetup {
    pub purpose: Purpose,
    pub stack: Option<u64>,
    pub fixed_addresses: bool,
    pub confinement: Option<Confinement>,
    /// The end of a pipe that is closed when the harness dies.
    pub lifeline: RawFd,
    /// A worker's two pipes.
    pub pipes: Vec<RawFd>,
}

impl ChildSetup {
    /// Makes system calls and nothing else.
    pub fn apply(&self) -> io::Result<()> {
        sys::setsid()?;
        // Its orphans then stay its own while it lives, where they are measured and not swept.
        kernel::adopt_orphans();
        if self.fixed_addresses {
            kernel::fix_addresses();
        }
        let cpu = if let Purpose::Once(cpu) = self.purpose {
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
