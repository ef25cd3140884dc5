//! What a thread does when its engine kills the process: it tells the watchdog, and waits for the report.
//!
//! The handlers are process-wide, since a process has only one handler for each signal. They do nothing unless the
//! calling thread is in a game.

use std::fmt::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::heartbeat::{Heartbeat, Watching};
use super::{TICK, system};

/// The longest that a dead engine's thread waits for its report. It may hold a lock that the watchdog needs.
const MOST_WAIT: Duration = Duration::from_secs(120);

static HAS_DIED: AtomicBool = AtomicBool::new(false);

/// How an engine killed its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Exit,
    Abort,
    /// A stack overflow is one of these.
    BadAccess,
    /// An illegal instruction, a trap or an arithmetic fault.
    BadInstruction,
}

impl Death {
    const ALL: [Self; 4] = [
        Self::Exit,
        Self::Abort,
        Self::BadAccess,
        Self::BadInstruction,
    ];

    /// A number that stands for it, and is never 0.
    pub fn code(self) -> u8 {
        self as u8 + 1
    }

    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|death| death.code() == code)
    }
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exit => "it called `exit`",
            Self::Abort => "it aborted the process",
            Self::BadAccess => "it overflowed its stack, or used memory that is not its own",
            Self::BadInstruction => "it ran an instruction that the processor refuses",
        })
    }
}

/// Whether a thread of this process is waiting in a handler. The process can then end only through `exit_now`.
pub fn an_engine_has_died() -> bool {
    HAS_DIED.load(SeqCst)
}

/// The handlers of a thread that plays games. It is kept in a thread-local variable.
pub(super) struct Handlers {
    _system: system::ThreadSetup,
}

impl Handlers {
    pub(super) fn install() -> Self {
        Self {
            _system: system::ThreadSetup::new(),
        }
    }
}

/// Most systems destroy the caller's thread-local variables as the first step of `exit`. On Windows nothing else tells of it.
impl Drop for Handlers {
    fn drop(&mut self) {
        on_exit();
    }
}

/// Turns an engine's `exit` into an abort, since its status may be 0.
pub(super) extern "C" fn on_exit() {
    Heartbeat::with_game_in_play(|heartbeat| {
        await_report(heartbeat, Death::Exit);
        std::process::abort();
    });
}

/// Returns once the death has been reported, by the watchdog or else here. It allocates nothing.
pub(super) fn await_report(heartbeat: &Heartbeat, death: Death) {
    // The handler before ours may end in an abort, which is no second death.
    if heartbeat.death().is_some() {
        return;
    }
    HAS_DIED.store(true, SeqCst);
    heartbeat.set_death(death);
    let mut waited = Duration::ZERO;
    while system::OTHER_THREADS_OUTLIVE_A_DEATH
        && heartbeat.is(Watching::Watched)
        && waited < MOST_WAIT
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
