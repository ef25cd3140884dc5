//! The harness's side of a worker: a process that runs one program repeatedly, each time from a fresh state.
//! `program::runner` and `fix::screen` use workers to avoid starting a process for each case. The other side is in
//! `program/helpers/`.
//!
//! The protocol:
//! - The environment variables `SNAKEDIFF_GO` and `SNAKEDIFF_DONE` hold the paths of two pipes.
//! - For each case, the harness refills the file behind standard input and sends one byte down the first pipe.
//! - The worker runs the program, whose output goes to the usual pipes.
//! - The worker replies on the second pipe with two little-endian 32-bit numbers: a Unix wait status and the peak
//!   memory in KiB.
//! - A worker that cannot guarantee a fresh state exits instead.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use super::launch::{Purpose, TICK};
use super::once;
use super::system::{self, ProcessTree};
use super::{Allowance, End, Launch, Run, Stop, stand_ins, watch, work};

/// A running worker. Dropping it kills its process tree.
pub struct Worker {
    process_tree: ProcessTree,
    /// The file behind the worker's standard input.
    input: File,
    launch: Launch,
    /// When the worker's CPU time was last added to the work clock, and how much it had used by then.
    measured: (Instant, Duration),
    /// The highest peak memory that the worker may merely have inherited from the harness.
    peak_memory_floor: u64,
    started: Instant,
    runs: u64,
}

impl Worker {
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let input = system::anonymous_file()?;
        let process_tree = ProcessTree::start(launch, &input, Purpose::Worker)
            .inspect_err(|error| log::info!("not started, {error}: {launch}"))?;
        Ok(Self {
            process_tree,
            input,
            launch: launch.clone(),
            measured: (Instant::now(), Duration::ZERO),
            peak_memory_floor: system::peak_memory_floor(),
            started: Instant::now(),
            runs: 0,
        })
    }

    /// Runs the program on `input`. After an error or an [`End::Stopped`], the worker must not be used again.
    pub fn run(&mut self, input: &str, allowance: Allowance) -> io::Result<Run> {
        once::refill(&self.input, input)?;
        stand_ins::prepare(&self.launch, input)?;
        let started = Instant::now();
        self.runs += 1;
        self.process_tree.send_go()?;
        let watched = watch::watch(&mut self.process_tree, &self.launch, allowance, None)?;
        let [stdout, stderr] = watched.captures;
        if self.measured.0.elapsed() > 5 * TICK {
            let (before, now) = (self.measured.1, self.process_tree.usage().cpu);
            work::add(now.saturating_sub(before));
            self.measured = (Instant::now(), now.max(before));
        }
        let end = match watched.stop {
            Some(stop) => End::Stopped(stop),
            None => {
                let mut reply = [[0; 4]; 2];
                self.process_tree.read_reply(reply.as_flattened_mut())?;
                let [status, kibibytes] = reply.map(u32::from_le_bytes);
                match status & 0x7f {
                    _ if u64::from(kibibytes) << 10
                        > allowance.memory.max(self.peak_memory_floor) =>
                    {
                        End::Stopped(Stop::Memory)
                    }
                    0 => End::Exited((status >> 8) as i32),
                    signal => End::Crashed(signal as i32),
                }
            }
        };
        Ok(Run {
            end,
            stdout,
            stderr,
            elapsed: started.elapsed(),
            memory: 0,
            cpu: Duration::ZERO,
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let seconds = self.started.elapsed().as_secs_f32();
        log::info!(
            "{seconds:.3} s, {} runs in a worker: {}",
            self.runs,
            self.launch
        );
    }
}
