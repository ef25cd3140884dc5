//! Collects a program's output until it finishes or exceeds a limit. The limits are checked once a tick. `once` and
//! `worker` call this for every run.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::launch::TICK;
use super::system::ProcessTree;
use super::{Allowance, Capture, Launch, Stop, stand_ins, work};
use crate::interrupt;

/// How long a busy program can seem to pause, since systems count CPU time in steps longer than a tick. Linux also
/// reports whether a program is running, so it needs no such margin.
const LONGEST_STEP: Duration = if cfg!(target_os = "linux") {
    Duration::ZERO
} else {
    Duration::from_millis(40)
};

/// What `watch` observed during a run.
pub struct Watched {
    /// Why the run must be stopped. `None` if it finished by itself.
    pub stop: Option<Stop>,
    /// Standard output and standard error.
    pub captures: [Capture; 2],
    /// The run's CPU time, as measured at the last tick.
    pub cpu: Duration,
}

/// Collects output until the run finishes, exceeds `allowance` or is interrupted. It does not kill the process tree.
///
/// `cpu_before` is the CPU time that the tree had used before this run. If it is `None`, CPU time is counted from the
/// first tick.
pub fn watch(
    process_tree: &mut ProcessTree,
    launch: &Launch,
    allowance: Allowance,
    mut cpu_before: Option<Duration>,
) -> io::Result<Watched> {
    let mut captures = [(); 2].map(|()| Capture::keeping(allowance.kept));
    let (interrupts, mut last_tick) = (interrupt::count(), Instant::now());
    let (mut cpu, mut last_worked, mut idle) = (Duration::ZERO, last_tick, Duration::ZERO);
    let (mut printed, mut cpu_at_last_print) = (0, Duration::ZERO);
    let stop = loop {
        let is_done = process_tree.wait(&mut captures)?;
        // A run that ends just after an interrupt may have been disturbed by it.
        if interrupt::count() != interrupts {
            break Some(Stop::Interrupted);
        }
        if is_done {
            break None;
        }
        if interrupt::is_overdue() || launch.deadline.is_reached() {
            break Some(Stop::Interrupted);
        }
        let since_tick = last_tick.elapsed();
        if since_tick < TICK {
            continue;
        }
        last_tick += since_tick;
        let usage = process_tree.usage();
        let used = usage
            .cpu
            .saturating_sub(*cpu_before.get_or_insert(usage.cpu));
        if used > cpu {
            (cpu, last_worked) = (used, last_tick);
        }
        if !usage.is_runnable && last_tick - last_worked > LONGEST_STEP {
            // A longer gap means that the harness itself was held up.
            idle += since_tick.min(3 * TICK);
        }
        let now_printed = captures[0].total() + stand_ins::bytes_printed(launch);
        let is_printing = now_printed > printed;
        if is_printing {
            (printed, cpu_at_last_print) = (now_printed, cpu);
        }
        let (is_flooding_too_long, is_too_slow) = match allowance.flood {
            Some(flood) if flood.covers(printed) => (
                is_printing && cpu > flood.cpu,
                cpu - cpu_at_last_print > allowance.cpu,
            ),
            _ => (false, cpu > allowance.cpu),
        };
        let fills_its_folder = allowance
            .files
            .is_some_and(|most| bytes_in(&launch.folder) > most);
        let limits = [
            (
                printed > allowance.output || is_flooding_too_long || fills_its_folder,
                Stop::Output,
            ),
            (usage.memory > allowance.memory, Stop::Memory),
            (is_too_slow, Stop::Cpu),
            (idle > allowance.idle, Stop::Idle),
        ];
        if let Some((_, stop)) = limits.into_iter().find(|&(passed, _)| passed) {
            break Some(stop);
        }
    };
    work::add(idle);
    stand_ins::collect(launch, &mut captures)?;
    Ok(Watched {
        stop,
        captures,
        cpu,
    })
}

/// The total size of the entries of `folder`, without the contents of its subfolders.
fn bytes_in(folder: &Path) -> u64 {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .filter_map(|file| std::fs::metadata(file.path()).ok())
        .map(|file| file.len())
        .sum()
}
