//! What Linux offers for watching processes.

use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{self as sys, Pid, PidfdFlags};

use super::watch::Usage;

/// Bytes in a unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = 1024;

pub fn anonymous_file() -> io::Result<File> {
    rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)
        .map(File::from)
        .or_else(|_| tempfile::tempfile())
}

/// Becomes readable when the process exits.
pub fn exit_signal(pid: Pid) -> Option<OwnedFd> {
    sys::pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Where this is refused, only descendants that stay in their process group can be ended.
pub fn adopt_orphans() {
    let _ = sys::set_child_subreaper(Some(Pid::INIT));
}

pub fn fix_addresses() {
    // SAFETY: the call takes no pointers.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

/// `None` where `/proc` belongs to another namespace, and so tells of other processes.
fn folder(pid: Pid) -> Option<PathBuf> {
    static IS_OURS: LazyLock<bool> =
        LazyLock::new(|| fs::read_link("/proc/self").is_ok_and(|own| own == sys::getpid().to_string()));
    IS_OURS.then(|| format!("/proc/{pid}").into())
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let listed = folder(pid).and_then(|folder| fs::read_dir(folder.join("task")).ok());
    listed.into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Empty if the process has just gone.
fn read(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let listed: String = threads(pid).map(|thread| read(thread.join("children"))).collect();
    listed.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// The fields of a `stat` file from the state on; the name before it may hold anything.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

pub fn usage(leader: Pid) -> Usage {
    let (mut usage, mut waiting) = (Usage::default(), vec![leader]);
    let number = |field: &str| field.parse::<u64>().unwrap_or(0);
    while let Some(pid) = waiting.pop()
        && let Some(folder) = folder(pid)
    {
        // User and system time, its own and that of the children it has waited for.
        let ticks: u64 = stat_fields(&read(folder.join("stat"))).skip(11).take(4).map(number).sum();
        usage.cpu += Duration::from_millis(ticks * 1_000 / rustix::param::clock_ticks_per_second());

        let pages: Vec<u64> = read(folder.join("statm")).split_whitespace().map(number).collect();
        if let [_, resident, shared, ..] = pages[..] {
            usage.memory += resident.saturating_sub(shared) * rustix::param::page_size() as u64;
        }

        let is_busy =
            |thread: PathBuf| matches!(stat_fields(&read(thread.join("stat"))).next(), Some("R" | "D"));
        usage.wants_cpu = usage.wants_cpu || threads(pid).any(is_busy);
        waiting.extend(children(pid));
    }
    usage
}
