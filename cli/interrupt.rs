//! Remembers that the user has pressed Ctrl-C.
//!
//! This state is process-wide because Ctrl-C is: the system calls one handler for the whole process, and passes it no
//! arguments. The library never reads this state directly. It gets [`TOKEN`] as an argument.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use snakediff::internal::CancelToken;

/// Cancels the library's searches at the first Ctrl-C.
pub const TOKEN: CancelToken = CancelToken::new(&IS_RAISED);
/// After Ctrl-C, this much time is left for confirming a failure that has already been found.
const GRACE: Duration = Duration::from_millis(600);

static IS_RAISED: AtomicBool = AtomicBool::new(false);
static COUNT: AtomicU32 = AtomicU32::new(0);
static FIRST_RAISED_AT: OnceLock<Instant> = OnceLock::new();

/// Records one Ctrl-C. The signal handler calls this.
pub fn raise() {
    FIRST_RAISED_AT.get_or_init(Instant::now);
    IS_RAISED.store(true, Relaxed);
    COUNT.fetch_add(1, Relaxed);
}

/// How often Ctrl-C has been pressed. Work that begins after one Ctrl-C compares counts, so that the next one ends it.
pub fn count() -> u32 {
    COUNT.load(Relaxed)
}

/// Whether Ctrl-C has been pressed at all.
pub fn raised() -> bool {
    TOKEN.is_cancelled()
}

/// Whether the time for confirming a failure after Ctrl-C has run out, so that every run must stop now.
pub fn is_overdue() -> bool {
    FIRST_RAISED_AT
        .get()
        .is_some_and(|first| first.elapsed() > GRACE)
}
