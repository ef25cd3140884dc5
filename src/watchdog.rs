//! Tells an engine that never returns from a machine that is merely busy.
//!
//! Each game notes its engine, its case and its second in a heartbeat. No portable call gives another thread's
//! CPU time, so when a heartbeat stops the watchdog runs beside it and counts its own. A busy machine slows both alike.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::case::Case;

/// The CPU time that an engine gets for one call, unless the user gives another.
pub const TIME_FOR_A_CALL: Duration = Duration::from_secs(5);
/// A heartbeat that is the same after this long has stopped.
const PAUSE: Duration = Duration::from_millis(100);
/// If the clock jumps by more between two readings, another thread had the core.
const LONGEST_READING: Duration = Duration::from_micros(200);
/// In the place of a second, between games.
const IDLE: u32 = u32::MAX;

/// Where one thread's engines have got to.
// Each has cache lines of its own, or threads would slow one another in every second.
#[repr(align(128))]
pub struct Heartbeat {
    second: AtomicU32,
    game: Mutex<Game>,
    /// How many cases were judged.
    pub cases: AtomicU64,
}

#[derive(Clone)]
pub struct Game {
    number: u64,
    pub engine: &'static str,
    pub case: Case,
}

/// A game that does not go on, and the second that it is in. That is 0 while it starts.
pub struct Hang {
    pub game: Game,
    pub second: u32,
    pub limit: Duration,
}

thread_local! {
    static CURRENT: RefCell<Arc<Heartbeat>> = RefCell::default();
}

impl Default for Heartbeat {
    fn default() -> Self {
        let game = Game {
            number: 0,
            engine: "",
            case: Case::smallest(),
        };
        Self {
            second: AtomicU32::new(IDLE),
            game: Mutex::new(game),
            cases: AtomicU64::new(0),
        }
    }
}

impl Heartbeat {
    /// From now on the games of this thread beat here.
    pub fn attach(self: &Arc<Self>) {
        CURRENT.set(Arc::clone(self));
    }

    fn game(&self) -> MutexGuard<'_, Game> {
        self.game.lock().expect("no engine runs under the lock")
    }

    fn position(&self) -> (u64, u32) {
        (self.game().number, self.second.load(Relaxed))
    }
}

/// A game under way. It is over when this is dropped, by a panic too.
pub struct Playing(Arc<Heartbeat>);

impl Playing {
    pub fn start(engine: &'static str, case: &Case) -> Self {
        let playing = Self(CURRENT.with_borrow(Arc::clone));
        let mut game = playing.0.game();
        game.number += 1;
        game.engine = engine;
        game.case.copy_from(case);
        drop(game);
        playing.beat(0);
        playing
    }

    #[inline]
    pub fn beat(&self, second: u32) {
        self.0.second.store(second, Relaxed);
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.beat(IDLE);
    }
}

/// Waits until one of `heartbeats` has stood still for `limit` of CPU time, or until the work `is_over`.
///
/// Unparking the thread makes it ask at once.
pub fn wait_for_hang(
    heartbeats: &[Arc<Heartbeat>],
    limit: Duration,
    is_over: impl Fn() -> bool,
) -> Option<Hang> {
    while !is_over() {
        let positions: Vec<_> = heartbeats
            .iter()
            .map(|heartbeat| heartbeat.position())
            .collect();
        std::thread::park_timeout(PAUSE);
        for (heartbeat, position @ (_, second)) in heartbeats.iter().zip(positions) {
            let stands_still = || heartbeat.position() == position && !is_over();
            if second != IDLE && holds_while_running(limit, stands_still) {
                return Some(Hang {
                    game: heartbeat.game().clone(),
                    second,
                    limit,
                });
            }
        }
    }
    None
}

/// Whether `condition` holds for `time`, counted only while this thread has a core.
fn holds_while_running(time: Duration, condition: impl Fn() -> bool) -> bool {
    let (mut counted, mut before) = (Duration::ZERO, Instant::now());
    while condition() {
        let now = Instant::now();
        counted += (now - before).min(LONGEST_READING);
        before = now;
        if counted >= time {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_without_a_core_does_not_count() {
        let started = Instant::now();
        let is_held_up = || {
            std::thread::sleep(Duration::from_millis(20));
            started.elapsed() < Duration::from_millis(200)
        };
        assert!(!holds_while_running(Duration::from_millis(10), is_held_up));
        assert!(holds_while_running(Duration::from_millis(10), || true));
    }
}
