//! Starts programs, watches them, and leaves nothing of them behind.
//!
//! All that differs by platform is in `unix/` or `windows/`, which offer the same few names.

mod capture;
mod launch;
mod once;
mod probe;
mod scratch;
mod stand_ins;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
mod watch;
mod work;
mod worker;

pub use capture::Capture;
pub use launch::{Allowance, End, Flood, Launch, Run, Stop};
pub use once::{refill, run, run_tool};
pub use probe::{act_as_probe, confinement_holds};
pub use scratch::{Scratch, exit_at_once};
pub use stand_ins::{STDERR_STAND_IN, STDIN_STAND_IN, STDOUT_STAND_IN};
pub use system::{command_line, meaningless_peak, most_jobs, on_interrupt};
pub use work::WORK_CLOCK;
pub use worker::Worker;
