//! Where one thread's games have got to: written by that thread, and read by the watchdog and the handlers of a death.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::death::{Death, Handlers};
use super::system::ThreadClock;
use crate::case::Case;

/// Stands in the place of a second, between games.
const IDLE: u32 = u32::MAX;

/// The game that a thread is playing, and the second that it has reached.
// Each has cache lines of its own, or threads would slow one another in every second.
#[repr(align(128))]
pub struct Heartbeat {
    second: AtomicU32,
    game: Mutex<Game>,
    /// How many cases the thread has judged.
    cases: AtomicU64,
    /// The code of a [`Death`], or 0 while the engine lives.
    death: AtomicU8,
    /// A [`Watching`].
    watching: AtomicU8,
}

/// One engine's play of one case.
#[derive(Clone)]
pub struct Game {
    /// Counts the games of a heartbeat, so that two games are never taken for one long one.
    number: u64,
    /// The CPU clock of the thread that plays it.
    clock: Option<ThreadClock>,
    pub engine: &'static str,
    pub case: Case,
}

/// What a thread that dies can expect of a watchdog.
#[derive(Clone, Copy)]
pub(super) enum Watching {
    Unwatched,
    Watched,
    /// The death has been reported, and the process may end.
    Reported,
}

thread_local! {
    /// The heartbeat that this thread's games write to.
    static ATTACHED: RefCell<Arc<Heartbeat>> = RefCell::default();
    /// That heartbeat while a game is under way, and otherwise null. A signal handler may read it, since it has no destructor.
    static IN_PLAY: Cell<*const Heartbeat> = const { Cell::new(std::ptr::null()) };
    static THREAD: (Option<ThreadClock>, Handlers) = (ThreadClock::of_this_thread(), Handlers::install());
}

impl Default for Heartbeat {
    fn default() -> Self {
        let game = Game {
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
    /// From now on the games of the calling thread write to this heartbeat.
    pub fn attach(self: &Arc<Self>) {
        ATTACHED.set(Arc::clone(self));
    }

    /// Calls `visit` with the calling thread's heartbeat, if that thread is in a game.
    pub(super) fn with_game_in_play(visit: impl FnOnce(&Self)) {
        // SAFETY: the pointer is set only while a `Playing` of this thread keeps the heartbeat alive.
        if let Some(heartbeat) = unsafe { IN_PLAY.get().as_ref() } {
            visit(heartbeat);
        }
    }

    pub fn count_case(&self) {
        self.cases.fetch_add(1, Relaxed);
    }

    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    /// No engine runs under this lock, so it is never held for long, nor by a thread that has died.
    pub(super) fn locked_game(&self) -> MutexGuard<'_, Game> {
        self.game.lock().expect("no engine runs under the lock")
    }

    pub(super) fn game(&self) -> Game {
        self.locked_game().clone()
    }

    pub(super) fn second(&self) -> u32 {
        self.second.load(Relaxed)
    }

    /// The number of the game and the second, and the CPU time of the thread that plays it. `None` between games.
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

/// A game under way on this thread. It is over when this is dropped, by a panic too.
pub struct Playing(Arc<Heartbeat>);

impl Playing {
    pub fn start(engine: &'static str, case: &Case) -> Self {
        let playing = Self(ATTACHED.with_borrow(Arc::clone));
        let mut game = playing.0.locked_game();
        game.number += 1;
        game.clock = THREAD.with(|(clock, _)| *clock);
        game.engine = engine;
        game.case.copy_from(case);
        playing.beat(0);
        drop(game);
        IN_PLAY.set(Arc::as_ptr(&playing.0));
        playing
    }

    /// Notes that the engine is about to play `second`.
    #[inline]
    pub fn beat(&self, second: u32) {
        self.0.second.store(second, Relaxed);
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        IN_PLAY.set(std::ptr::null());
        self.beat(IDLE);
    }
}
