//! Reports an engine that never returns, or that kills its process, with the case that it was playing.
//!
//! One mechanism serves for both. Each game notes its engine, its case and its second in a [`Heartbeat`], and a
//! [`Watchdog`] on another thread reads the heartbeats. An engine that hangs stops its heartbeat. An engine that calls
//! `exit`, aborts or overflows its stack enters a handler in `playing.rs`, which notes the cause and then waits. So a
//! death becomes a hang with a known cause, and the report is written by a thread that is still healthy.
//!
//! Why that is sound:
//! - The heartbeat is written before each call of the engine, so it is current whenever the engine stops.
//! - A handler runs on the thread that died, and acts only if that thread is in a game. So no other code is blamed.
//! - An engine that spins is measured on its own CPU clock, so a busy machine does not count against it. One that is
//!   blocked is measured by the wall clock, but only if it gets less than 1% of a CPU in all that time.
//! - A handler allocates nothing. It uses atomics, system calls that are safe in a signal handler, and one lock, which
//!   no thread holds while an engine runs.
//! - The engine never runs again, and the process does not outlive the report. If no watchdog reports the death, the
//!   handler prints the engine and the case itself.
//!
//! `check/watched.rs` and `fuzz/tester.rs` start the watchdogs.

mod death;
mod heartbeat;
mod playing;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use death::Death;
use heartbeat::Watching;
pub use heartbeat::{GameInPlay, Heartbeat};
pub use playing::{Playing, an_engine_has_died, attach};
pub use system::{exit_now, thread_cpu_time};

/// The CPU time that an engine gets for one call, unless the user gives another.
pub const TIME_FOR_A_CALL: Duration = Duration::from_secs(5);
/// How often the watchdog reads the heartbeats.
const TICK: Duration = Duration::from_millis(10);
/// A thread that has used less than one part in this many of the time that passed is asleep or blocked.
const BLOCKED_BELOW_ONE_IN: u32 = 100;

/// A game that will not go on, because its engine hangs or has died.
pub struct Stall {
    pub game: GameInPlay,
    /// The second that the engine was playing, or 0 if it was starting.
    pub second: u32,
    pub cause: StallCause,
}

/// Why a game will not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StallCause {
    /// One call has used this much CPU time.
    Spinning(Duration),
    /// One call has lasted this long, and has used almost no CPU time.
    Blocked(Duration),
    Died(Death),
}

impl fmt::Display for StallCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spinning(limit) => {
                write!(f, "a call has not returned after {limit:?} of CPU time")
            }
            Self::Blocked(limit) => write!(
                f,
                "a call has not returned after {limit:?}, in which it used almost no CPU time"
            ),
            Self::Died(death) => death.fmt(f),
        }
    }
}

/// Watches the heartbeats of some threads. An engine that dies on one of them waits until the watchdog ends the process
/// or is dropped.
pub struct Watchdog {
    heartbeats: Vec<Arc<Heartbeat>>,
    limit: Duration,
}

/// One call of an engine, as far as the watchdog has seen it.
struct SeenCall {
    /// The number of the game, and the second.
    position: (u64, u32),
    cpu_at_first_sight: Duration,
    waited: Duration,
}

impl Watchdog {
    /// Starts to watch `heartbeats`. `limit` is the time that an engine gets for one call.
    pub fn new(heartbeats: Vec<Arc<Heartbeat>>, limit: Duration) -> Self {
        for heartbeat in &heartbeats {
            heartbeat.set_watching(Watching::Watched);
        }
        Self { heartbeats, limit }
    }

    /// Waits until a game stalls, or returns `None` once `is_over` is true. Unparking this thread makes it look at
    /// once.
    pub fn wait_for_stall(&self, mut is_over: impl FnMut() -> bool) -> Option<Stall> {
        let mut calls: Vec<Option<SeenCall>> = self.heartbeats.iter().map(|_| None).collect();
        while !is_over() {
            let before = Instant::now();
            std::thread::park_timeout(TICK);
            // A much longer pause means that the whole process was stopped, as by a debugger.
            let waited = before.elapsed().min(10 * TICK);
            for (heartbeat, call) in self.heartbeats.iter().zip(&mut calls) {
                if let Some(cause) = self.cause_of_stall(heartbeat, call, waited) {
                    return Some(Stall {
                        game: heartbeat.game(),
                        second: heartbeat.second(),
                        cause,
                    });
                }
            }
        }
        None
    }

    /// Updates `seen` after a pause of `waited`, and returns the cause if the heartbeat's current call has stalled.
    fn cause_of_stall(
        &self,
        heartbeat: &Heartbeat,
        seen: &mut Option<SeenCall>,
        waited: Duration,
    ) -> Option<StallCause> {
        if let Some(death) = heartbeat.death() {
            return Some(StallCause::Died(death));
        }
        let (position, cpu) = heartbeat.position_and_cpu()?;
        let Some(call) = seen.as_mut().filter(|call| call.position == position) else {
            *seen = Some(SeenCall {
                position,
                cpu_at_first_sight: cpu,
                waited: Duration::ZERO,
            });
            return None;
        };
        call.waited += waited;
        let used = cpu.saturating_sub(call.cpu_at_first_sight);
        if used >= self.limit {
            Some(StallCause::Spinning(self.limit))
        } else {
            let is_blocked = call.waited >= self.limit && used < call.waited / BLOCKED_BELOW_ONE_IN;
            is_blocked.then_some(StallCause::Blocked(self.limit))
        }
    }

    /// How many cases the watched threads have judged.
    pub fn cases(&self) -> u64 {
        self.heartbeats
            .iter()
            .map(|heartbeat| heartbeat.cases())
            .sum()
    }

    /// Ends the process, once a stall has been reported.
    ///
    /// A thread that has died goes on into the handler that was there before ours. So libFuzzer still prints the
    /// stack trace and saves its input.
    pub fn end_process(self) -> ! {
        const TIME_FOR_THAT_HANDLER: Duration = Duration::from_secs(60);
        for heartbeat in &self.heartbeats {
            heartbeat.set_watching(Watching::Reported);
        }
        if self
            .heartbeats
            .iter()
            .any(|heartbeat| heartbeat.death().is_some())
        {
            std::thread::sleep(TIME_FOR_THAT_HANDLER);
        }
        std::process::abort()
    }

    /// Gives up this watchdog without dropping it. A thread that has died then stays in its handler, so that the caller
    /// has time to print the report and to call [`exit_now`].
    pub fn leave_dead_thread_waiting(self) {
        std::mem::forget(self);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        for heartbeat in &self.heartbeats {
            heartbeat.set_watching(Watching::Unwatched);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::case::Case;

    const LIMIT: Duration = Duration::from_millis(200);

    /// What the watchdog makes of one call that does `work` again and again, and the CPU time that the call used.
    fn watch(work: fn()) -> (StallCause, Duration) {
        let (heartbeat, is_reported) = (Arc::<Heartbeat>::default(), AtomicBool::new(false));
        let watchdog = Watchdog::new(vec![Arc::clone(&heartbeat)], LIMIT);
        std::thread::scope(|scope| {
            let engine = scope.spawn(|| {
                attach(&heartbeat);
                let _playing = Playing::start("engine", &Case::smallest());
                while !is_reported.load(Relaxed) {
                    work();
                }
                thread_cpu_time()
            });
            let stall = watchdog.wait_for_stall(|| false).unwrap();
            is_reported.store(true, Relaxed);
            (stall.cause, engine.join().unwrap())
        })
    }

    #[test]
    fn the_cpu_time_that_is_reported_is_the_engines_own() {
        let (cause, used) = watch(std::hint::spin_loop);
        assert!(
            cause == StallCause::Spinning(LIMIT) && used >= LIMIT,
            "{cause:?} {used:?}"
        );
        let (cause, used) = watch(|| std::thread::sleep(Duration::from_millis(100)));
        assert!(
            cause == StallCause::Blocked(LIMIT) && used < LIMIT,
            "{cause:?} {used:?}"
        );
    }
}
