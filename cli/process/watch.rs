//! Collects a program's output until it is done or oversteps a limit.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use snakediff::internal::interrupt;

use super::launch::TICK;
use super::system::Family;
use super::{Allowance, Capture, Launch, Stop, stand_ins};

/// Systems count CPU time in steps longer than a tick, so a busy program can seem to pause.
const LONGEST_STEP: Duration = Duration::from_millis(40);

/// CPU time counts from `cpu_before`, or else from the first tick.
pub fn watch(
    family: &mut Family,
    launch: &Launch,
    allowance: Allowance,
    mut cpu_before: Option<Duration>,
) -> io::Result<(Option<Stop>, [Capture; 2])> {
    let mut captures = [(); 2].map(|()| Capture::keeping(allowance.kept));
    let (interrupts, mut last_tick) = (interrupt::count(), Instant::now());
    let (mut cpu, mut last_worked, mut idle) = (Duration::ZERO, last_tick, Duration::ZERO);
    let stop = loop {
        if family.wait(&mut captures)? {
            break None;
        }
        if interrupt::count() != interrupts
            || interrupt::is_overdue()
            || launch.deadline.is_reached()
        {
            break Some(Stop::Interrupted);
        }
        if captures[0].total() > allowance.output {
            break Some(Stop::Output);
        }
        let since_tick = last_tick.elapsed();
        if since_tick < TICK {
            continue;
        }
        last_tick += since_tick;
        let usage = family.usage();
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
        let prints_slowly =
            cpu > Duration::from_millis(250) && captures[0].total() > allowance.output / 64;
        let limits = [
            (
                prints_slowly
                    || allowance
                        .files
                        .is_some_and(|most| bytes_in(&launch.folder) > most),
                Stop::Output,
            ),
            (usage.memory > allowance.memory, Stop::Memory),
            (cpu > allowance.cpu, Stop::Cpu),
            (idle > allowance.idle, Stop::Idle),
        ];
        if let Some((_, stop)) = limits.into_iter().find(|&(passed, _)| passed) {
            break Some(stop);
        }
    };
    stand_ins::collect(launch, &mut captures)?;
    Ok((stop, captures))
}

fn bytes_in(folder: &Path) -> u64 {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .filter_map(|file| std::fs::metadata(file.path()).ok())
        .map(|file| file.len())
        .sum()
}
