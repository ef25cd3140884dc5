//! A process that runs one program again and again, each time from a fresh state.
//!
//! For each case the harness refills the file behind standard input and sends one byte. The
//! worker runs the program, whose output goes to the usual pipes, and replies with two
//! little-endian 32-bit numbers: a wait status and the peak memory in KiB. A worker that cannot
//! vouch for a fresh state exits instead.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Instant;

use super::{Allowance, End, Family, Input, Launch, Run, Stop, family, watch};

pub struct Worker {
    family: Family,
    stdin: Input,
    go: PipeWriter,
    done: PipeReader,
    /// A child's peak memory starts from its parent's.
    inherited_peak: u64,
}

impl Worker {
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let ((their_go, go), (done, their_done)) = (io::pipe()?, io::pipe()?);
        let (stdin, mut launch) = (Input::new()?, launch.clone());
        launch.environment.push(("SNAKEDIFF_WORKER", Some("1".into())));
        let family =
            Family::start(&launch, &stdin.0, Some([their_go.as_raw_fd(), their_done.as_raw_fd()]), None)?;
        Ok(Self { family, stdin, go, done, inherited_peak: family::own_peak() })
    }

    /// After an error or an [`End::Stopped`] the worker is of no more use.
    pub fn run(&mut self, input: &str, allowance: Allowance) -> io::Result<Run> {
        self.stdin.refill(input)?;
        let started = Instant::now();
        self.go.write_all(b"!")?;
        let (stop, [stdout, stderr]) = watch::watch(&self.family, Some(self.done.as_fd()), allowance, None)?;
        let end = match stop {
            Some(stop) => End::Stopped(stop),
            None => {
                let mut reply = [[0; 4]; 2];
                self.done.read_exact(reply.as_flattened_mut())?;
                let [status, kibibytes] = reply.map(u32::from_le_bytes);
                let too_large = u64::from(kibibytes) << 10 > allowance.memory.max(2 * self.inherited_peak);
                if too_large { End::Stopped(Stop::Memory) } else { End::from_wait_status(status as i32) }
            }
        };
        Ok(Run { end, stdout, stderr, elapsed: started.elapsed() })
    }
}
