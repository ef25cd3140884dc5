//! Measures processes with `sysinfo`, on macOS and the other systems that lack Linux's features. The rest of `unix`
//! uses this module as `kernel`. Each function mirrors one in `linux`, and does nothing if the feature is missing. On
//! Linux it is compiled only for its tests.
#![cfg_attr(target_os = "linux", allow(dead_code))]

use std::fs::File;
use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::time::{Duration, Instant};

use rustix::process::{self as sys, Pid, Signal};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::process::launch::ResourceUsage;

/// How often to look for new descendants, which is expensive because it lists every process on the machine.
const CENSUS_INTERVAL: Duration = Duration::from_millis(100);

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn exit_signal(_: Pid) -> Option<OwnedFd> {
    None
}

pub fn adopt_orphans() {}

pub fn adopted() -> Vec<Pid> {
    Vec::new()
}

pub fn fix_addresses() {}

pub fn die_when_closed(_: RawFd) {}

/// Measures a process tree, and remembers its members so that they can be killed.
pub struct Meter {
    system: Option<System>,
    /// The leader, then each descendant that has been seen.
    members: Vec<sysinfo::Pid>,
    last_census: Instant,
}

impl Meter {
    pub fn new(leader: Pid) -> Self {
        let members = vec![sysinfo::Pid::from_u32(leader.as_raw_pid().cast_unsigned())];
        Self {
            system: None,
            members,
            last_census: Instant::now(),
        }
    }

    /// Adds up the CPU time and the memory of the members that are alive.
    pub fn usage(&mut self) -> ResourceUsage {
        self.system = self.system.take().or_else(|| System::new().ok());
        let Some(system) = &mut self.system else {
            return ResourceUsage::default();
        };
        let kind = ProcessRefreshKind::nothing().without_tasks();
        if self.last_census.elapsed() >= CENSUS_INTERVAL {
            self.last_census = Instant::now();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind);
            while let Some(child) = system.processes().values().find(|process| {
                !self.members.contains(&process.pid())
                    && process
                        .parent()
                        .is_some_and(|of| self.members.contains(&of))
            }) {
                self.members.push(child.pid());
            }
        }
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&self.members),
            true,
            kind.with_cpu().with_memory(),
        );
        // Forget the processes that are gone, since their ids may be reused by unrelated ones.
        self.members.retain(|&pid| system.process(pid).is_some());
        let living = || self.members.iter().filter_map(|&pid| system.process(pid));
        ResourceUsage {
            cpu: Duration::from_millis(
                living().map(|process| process.accumulated_cpu_time()).sum(),
            ),
            memory: living().map(|process| process.memory()).sum(),
            is_runnable: false,
        }
    }

    /// Kills the descendants that have been seen, whether or not they stayed in the process group.
    pub fn end_descendants(&mut self) {
        if self.members.len() > 1 {
            self.usage();
            for pid in self
                .members
                .iter()
                .filter_map(|pid| Pid::from_raw(pid.as_u32().cast_signed()))
            {
                // This fails only if the process has just exited.
                let _ = sys::kill_process(pid, Signal::KILL);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Measures a shell that runs `script` until `enough` returns `true`, then kills it and all that it started.
    fn usage_of(
        script: &str,
        enough: impl Fn(&Meter, ResourceUsage) -> bool,
    ) -> (Meter, ResourceUsage) {
        let mut shell = Command::new("sh").args(["-c", script]).spawn().unwrap();
        let (mut meter, started) = (Meter::new(Pid::from_child(&shell)), Instant::now());
        let usage = loop {
            let usage = meter.usage();
            if enough(&meter, usage) || started.elapsed() > Duration::from_secs(60) {
                break usage;
            }
            std::thread::sleep(Duration::from_millis(10));
        };
        meter.end_descendants();
        shell.kill().unwrap();
        shell.wait().unwrap();
        (meter, usage)
    }

    #[test]
    fn a_childs_endless_loop_counts_as_work_and_is_ended() {
        let tenth = Duration::from_millis(100);
        let (mut meter, usage) =
            usage_of("(while :; do :; done) & wait", |_, usage| usage.cpu > tenth);
        assert!(usage.cpu > tenth && meter.members.len() == 2);
        std::thread::sleep(tenth);
        let after = meter.usage().cpu;
        std::thread::sleep(tenth);
        assert!(meter.usage().cpu <= after, "it still runs");
    }

    #[test]
    fn a_sleep_does_not() {
        let (meter, usage) = usage_of("sleep 60 & wait", |meter, _| meter.members.len() == 2);
        assert!(meter.members.len() == 2 && usage.cpu < Duration::from_millis(100));
    }

    #[test]
    fn memory_is_seen_while_the_program_runs() {
        let hog = "s=x; for i in $(seq 25); do s=$s$s; done; sleep 60";
        assert!(usage_of(hog, |_, usage| usage.memory > 32 << 20).1.memory > 32 << 20);
    }
}
