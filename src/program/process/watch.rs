//! Collects a program's output until it is done or oversteps a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::{Capture, Family, platform};
use crate::subject::interrupt;

const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub cpu: Duration,
    /// Time spent asleep or blocked. Waiting for a busy machine's CPU counts towards neither.
    pub idle: Duration,
    pub memory: u64,
    /// Bytes of standard output; a 64th of it for a program that takes long over them.
    pub output: u64,
}

impl Allowance {
    /// As long asleep as at work, and any amount of output.
    pub fn new(time: Duration, memory: u64) -> Self {
        Self { cpu: time, idle: time, memory, output: u64::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cpu,
    Idle,
    Memory,
    Output,
    Interrupted,
}

/// What a family uses at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub wants_cpu: bool,
}

/// Watches until `done` is readable or, without it, until the leader exits. CPU time counts
/// from `cpu_before`, or else from the first tick.
pub fn watch(
    family: &Family,
    done: Option<BorrowedFd<'_>>,
    allowance: Allowance,
    mut cpu_before: Option<Duration>,
) -> io::Result<(Option<Stop>, [Capture; 2])> {
    let (mut captures, mut open) = (<[Capture; 2]>::default(), [true; 2]);
    let (interrupts, mut last_tick, mut idle) = (interrupt::count(), Instant::now(), Duration::ZERO);
    let wait =
        Timespec { tv_sec: 0, tv_nsec: if done.is_some() { TICK } else { TICK / 10 }.subsec_nanos().into() };
    let stop = loop {
        let pipes = family.outputs.iter().zip(open).filter(|&(_, open)| open).map(|(pipe, _)| pipe.as_fd());
        let mut fds: Vec<_> =
            done.into_iter().chain(pipes).map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        match poll(&mut fds, Some(&wait)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let finished = if done.is_some() { !fds[0].revents().is_empty() } else { family.has_exited() };
        for ((pipe, capture), open) in family.outputs.iter().zip(&mut captures).zip(&mut open) {
            *open = *open && drain(pipe, capture)?;
        }
        if finished {
            break None;
        }
        if interrupt::count() != interrupts {
            break Some(Stop::Interrupted);
        }
        if captures[0].total() > allowance.output {
            break Some(Stop::Output);
        }
        let since_tick = last_tick.elapsed();
        if since_tick >= TICK {
            last_tick += since_tick;
            let usage = platform::usage(family.leader());
            if !usage.wants_cpu {
                // A longer gap means that the harness itself was held up.
                idle += since_tick.min(3 * TICK);
            }
            let cpu = usage.cpu.saturating_sub(*cpu_before.get_or_insert(usage.cpu));
            let prints_slowly =
                cpu > Duration::from_millis(250) && captures[0].total() > allowance.output / 64;
            let limits = [
                (prints_slowly, Stop::Output),
                (usage.memory > allowance.memory, Stop::Memory),
                (cpu > allowance.cpu, Stop::Cpu),
                (idle > allowance.idle, Stop::Idle),
            ];
            if let Some((_, stop)) = limits.into_iter().find(|&(passed, _)| passed) {
                break Some(stop);
            }
        }
    };
    Ok((stop, captures))
}

/// Reads what the pipe holds now, but does not follow an endless writer. False at its end.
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
