//! Starts outside programs, holds them to their limits, and cleans up their processes and temporary folders. `program`,
//! `fix` and `examine` run every compiler and solution through this module.
//!
//! `launch` has the shared types. `once` runs a program in a fresh process, `worker` runs it repeatedly in one process,
//! and both use `watch` to enforce the limits. Platform code is in `unix/` and `windows/`, which export the same names
//! as the module `system`.
//!
//! Terms used in these files:
//! - The *harness* is snakediff's own process.
//! - A *process tree* is a process that the harness started, called the *leader*, and all its descendants.
//! - A *worker* is a process that stays alive and runs one program on case after case.
//! - A *tick* is the interval between two checks of a program's limits.
//! - A *scratch folder* is a temporary folder in which a program is built or run.
//! - A *stand-in* is a file in a scratch folder that takes the place of a standard stream.
//! - A *flood* is debug output so large that printing it may take a program past its time limit.
//! - A *confined* process is one that the operating system keeps from changing files outside its scratch folder.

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
pub use system::{command_line, most_jobs, on_interrupt, peak_memory_floor};
pub use work::WORK_CLOCK;
pub use worker::Worker;
