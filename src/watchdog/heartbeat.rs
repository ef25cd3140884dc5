//! The record of the game that one thread is playing. That thread writes it, and the watchdog and the handlers of a
//! death read it.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::death::Death;
use super::system::ThreadClock;
use crate::case::Case;

/// The value of the heartbeat's second between games.
const IDLE: u32 = u32::MAX;

/// The game that a thread is playing, and the second that it has reached.
// Each heartbeat gets cache lines of its own, or the threads would slow one another in every second.
#[repr(align(128))]
pub struct Heartbeat {
    second: AtomicU32,
    game: Mutex<GameInPlay>,
    /// How many cases the thread has judged.
    cases: AtomicU64,
    /// The code of a [`Death`], or 0 while the engine lives.
    death: AtomicU8,
    /// A [`Watching`], stored as a number.
    watching: AtomicU8,
}

/// An engine, and the case that it is playing.
#[derive(Clone)]
pub struct GameInPlay {
    /// Counts the games of one heartbeat, so that the watchdog never takes two games for one long one.
    number: u64,
    /// The CPU clock of the thread that plays it.
    clock: Option<ThreadClock>,
    pub engine: &'static str,
    pub case: Case,
}

/// Whether a watchdog will report a death on this heartbeat's thread.
#[derive(Clone, Copy)]
pub(super) enum Watching {
    Unwatched,
    Watched,
    /// The death has been reported, and the process may end.
    Reported,
}

impl Default for Heartbeat {
    fn default() -> Self {
        let game = GameInPlay {
            number: 0,
            clock: None,
            engine: "",
            case: Case::smallest(),
        };
        Self {
            second: AtomicU32::new(IDLE),
            game: Mutex::new(game),
            cases: AtomicU64::new(0),
            death: AtomicU8::new(0),
            watching: AtomicU8::new(Watching::Unwatched as u8),
        }
    }
}

impl Heartbeat {
    /// Notes that the calling thread, whose CPU clock is `clock`, starts a game.
    pub(super) fn start_game(&self, engine: &'static str, case: &Case, clock: Option<ThreadClock>) {
        let mut game = self.locked_game();
        game.number += 1;
        game.clock = clock;
        game.engine = engine;
        game.case.copy_from(case);
        self.beat(0);
    }

    /// Notes that the engine is about to play `second`.
    #[inline]
    pub(super) fn beat(&self, second: u32) {
        self.second.store(second, Relaxed);
    }

    pub(super) fn end_game(&self) {
        self.beat(IDLE);
    }

    /// Adds one to the number of cases that the thread has judged.
    pub fn count_case(&self) {
        self.cases.fetch_add(1, Relaxed);
    }

    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    /// Locks the record of the game. No engine runs under this lock, so it is never held for long, nor by a thread that
    /// has died.
    pub(super) fn locked_game(&self) -> MutexGuard<'_, GameInPlay> {
        self.game.lock().expect("no engine runs under the lock")
    }

    pub(super) fn game(&self) -> GameInPlay {
        self.locked_game().clone()
    }

    pub(super) fn second(&self) -> u32 {
        self.second.load(Relaxed)
    }

    /// The number of the game and its second, and then the CPU time of the thread that plays it. `None` between games.
    pub(super) fn position_and_cpu(&self) -> Option<((u64, u32), Duration)> {
        let (game, second) = (self.locked_game(), self.second());
        let clock = game.clock.filter(|_| second != IDLE)?;
        Some(((game.number, second), clock.now()?))
    }

    pub(super) fn death(&self) -> Option<Death> {
        Death::from_code(self.death.load(SeqCst))
    }

    pub(super) fn set_death(&self, death: Death) {
        self.death.store(death.code(), SeqCst);
    }

    pub(super) fn is(&self, watching: Watching) -> bool {
        self.watching.load(SeqCst) == watching as u8
    }

    pub(super) fn set_watching(&self, watching: Watching) {
        self.watching.store(watching as u8, SeqCst);
    }
}
