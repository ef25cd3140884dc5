//! Without `/proc`, a running program is bounded by the wall clock, and its CPU time and memory
//! are judged when it has ended.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::process::Pid;

use super::watch::Usage;

/// Bytes in a unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn exit_signal(_: Pid) -> Option<OwnedFd> {
    None
}

pub fn adopt_orphans() {}

pub fn fix_addresses() {}

pub fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

pub fn usage(_: Pid) -> Usage {
    Usage::default()
}
