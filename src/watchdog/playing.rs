//! The side of the watchdog that runs on an engine's own thread. It notes each game, and handles the engine's death.
//!
//! This file holds the watchdog's thread-local and process-wide state. That state cannot be passed as arguments: the
//! system calls a signal handler or an `exit` handler with none of ours, so the handler must find the game that the
//! calling thread is playing by itself. A handler does nothing unless that thread is in a game.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::TICK;
use super::death::Death;
use super::heartbeat::{Heartbeat, Watching};
use super::system::{self, ThreadClock, ThreadSetup};
use crate::case::Case;

/// The longest that a dead engine's thread waits for its report. The wait has a limit because that thread may hold a
/// lock that the watchdog needs.
const MAX_WAIT: Duration = Duration::from_secs(120);

static HAS_DIED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The heartbeat that this thread's games write to.
    static ATTACHED: RefCell<Arc<Heartbeat>> = RefCell::default();
    /// Points to the attached heartbeat while a game is under way, and is null otherwise. A signal handler may read
    /// this variable, since it has no destructor.
    static IN_PLAY: Cell<*const Heartbeat> = const { Cell::new(std::ptr::null()) };
    static THREAD: WatchedThread = WatchedThread {
        clock: ThreadClock::of_this_thread(),
        _setup: ThreadSetup::new(on_death),
    };
}

/// What a thread sets up before its first game.
struct WatchedThread {
    clock: Option<ThreadClock>,
    _setup: ThreadSetup,
}

/// Most systems destroy the caller's thread-local variables as the first step of `exit`. On Windows that is the only
/// sign that an engine has called `exit`.
impl Drop for WatchedThread {
    fn drop(&mut self) {
        on_death(Death::Exit);
    }
}

/// Makes the games that the calling thread plays from now on write to `heartbeat`.
pub fn attach(heartbeat: &Arc<Heartbeat>) {
    ATTACHED.set(Arc::clone(heartbeat));
}

/// A guard that marks a game as under way on this thread. Dropping it ends the game, so a panic ends it too.
pub struct Playing(Arc<Heartbeat>);

impl Playing {
    /// Notes that the engine called `engine` starts to play `case`.
    pub fn start(engine: &'static str, case: &Case) -> Self {
        let heartbeat = ATTACHED.with_borrow(Arc::clone);
        heartbeat.start_game(engine, case, THREAD.with(|thread| thread.clock));
        IN_PLAY.set(Arc::as_ptr(&heartbeat));
        Self(heartbeat)
    }

    /// Notes that the engine is about to play `second`.
    #[inline]
    pub fn beat(&self, second: u32) {
        self.0.beat(second);
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        IN_PLAY.set(std::ptr::null());
        self.0.end_game();
    }
}

/// Whether a thread of this process is waiting in a handler. The process can then end only through `exit_now`.
pub fn an_engine_has_died() -> bool {
    HAS_DIED.load(SeqCst)
}

/// The body of every handler. If the calling thread is in a game, this has the engine's death reported.
fn on_death(death: Death) {
    // SAFETY: the pointer is set only while a `Playing` of this thread keeps the heartbeat alive.
    let Some(heartbeat) = (unsafe { IN_PLAY.get().as_ref() }) else {
        return;
    };
    await_report(heartbeat, death);
    if death == Death::Exit {
        // The engine may have called `exit(0)`, which would look like a pass.
        std::process::abort();
    }
}

/// Notes the death in `heartbeat`, and waits until the watchdog has reported it. If no watchdog does, this prints the
/// engine and its case itself. It allocates nothing, so a signal handler may call it.
fn await_report(heartbeat: &Heartbeat, death: Death) {
    // The handler before ours may end in an abort, which is no second death.
    if heartbeat.death().is_some() {
        return;
    }
    HAS_DIED.store(true, SeqCst);
    heartbeat.set_death(death);
    let mut waited = Duration::ZERO;
    while system::OTHER_THREADS_OUTLIVE_A_DEATH
        && heartbeat.is(Watching::Watched)
        && waited < MAX_WAIT
    {
        std::thread::sleep(TICK);
        waited += TICK;
    }
    if !heartbeat.is(Watching::Reported) {
        let game = heartbeat.locked_game();
        // There is nowhere left to report a failure to write.
        let _ = write!(
            RawStderr,
            "\nruntime-error: {}: {death}, while it was playing this case.\n\nInput\n{}\n",
            game.engine, game.case
        );
    }
}

/// Standard error without a lock or a buffer, and out of the reach of the test runner's capture.
struct RawStderr;

impl Write for RawStderr {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        system::write_to_stderr(text.as_bytes());
        Ok(())
    }
}
