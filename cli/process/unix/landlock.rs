//! Confinement on Linux: keeps a process and its children from changing anything outside one folder.
//! `ProcessTree::start` builds the rules, and the child applies them between fork and exec.
//!
//! Landlock refuses to write, create, move or delete elsewhere, from its first version (Linux 5.13). Seccomp filters
//! cover what that version does not: truncation, sockets, and a file's permissions, owner, times and attributes.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The newest version of Landlock whose features are asked for. An older kernel gives those that it has.
/// Version 2 allows moves between folders inside the scratch folder, and version 6 refuses signals to other processes.
const NEWEST_VERSION: ABI = ABI::V6;

// System calls that `libc` does not name yet. Their numbers are the same on every processor.
const SYS_FCHMODAT2: libc::c_long = 452;
const SYS_SETXATTRAT: libc::c_long = 463;
const SYS_REMOVEXATTRAT: libc::c_long = 466;
const SYS_FILE_SETATTR: libc::c_long = 469;
/// The `ioctl` that sets a file's extended flags, as `FS_IOC_SETFLAGS` sets the basic ones.
const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The confinement rules for one process. They are built before the fork, since building them allocates.
pub struct Confinement {
    ruleset: OwnedFd,
    filters: &'static [BpfProgram],
}

impl Confinement {
    /// Builds rules that allow changes only inside `folder`. Returns an error if the kernel has no Landlock, or if the
    /// seccomp filters cannot be built for this processor.
    pub fn to(folder: &Path) -> io::Result<Self> {
        Self::with_features_of(NEWEST_VERSION, folder)
    }

    fn with_features_of(version: ABI, folder: &Path) -> io::Result<Self> {
        static FILTERS: LazyLock<Option<[BpfProgram; 2]>> =
            LazyLock::new(|| Some([refusing_filter().ok()?, ignoring_filter().ok()?]));
        match (
            ruleset(version, folder).map_err(io::Error::other)?,
            &*FILTERS,
        ) {
            (Some(ruleset), Some(filters)) => Ok(Self { ruleset, filters }),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// The wrapper command that goes before the program's name. Linux needs none, since the child confines itself.
    pub fn wrapper(&self) -> &[OsString] {
        &[]
    }

    /// Confines the calling process. It runs between fork and exec, and so makes only system calls.
    pub fn enter(&self) -> io::Result<()> {
        for filter in self.filters {
            // This also sets `no_new_privs`, which Landlock requires.
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        // Landlock does not cover a file that is open already, so every other descriptor is closed by the exec.
        // SAFETY: the calls take no pointers.
        let has_failed = unsafe {
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            ) != 0
                || libc::syscall(
                    libc::SYS_landlock_restrict_self,
                    self.ruleset.as_raw_fd(),
                    0,
                ) != 0
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }
}

/// Builds a Landlock ruleset that allows writing only below `folder` and to `/dev/null`. Returns `None` if the kernel
/// has no Landlock.
fn ruleset(version: ABI, folder: &Path) -> Fallible<Option<OwnedFd>> {
    // Device ioctls are left alone, since runtimes use them to ask whether a stream is a terminal.
    let writing = AccessFs::from_write(version) & !AccessFs::IoctlDev;
    let mut ruleset = Ruleset::default().handle_access(writing)?;
    if !Scope::from_all(version).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(version))?;
    }
    let ruleset = ruleset
        .create()?
        .add_rule(PathBeneath::new(PathFd::new(folder)?, writing))?
        .add_rule(PathBeneath::new(
            PathFd::new("/dev/null")?,
            AccessFs::WriteFile,
        ))?;
    Ok(ruleset.into())
}

/// Builds the filter that refuses sockets, changes to a file's flags, and each way to truncate a file without opening
/// it for writing.
fn refusing_filter() -> Fallible<BpfProgram> {
    use libc::*;
    let truncating_without_writing = |flags_argument| -> Fallible<_> {
        let mask = (O_TRUNC | O_ACCMODE) as u64;
        // The mode with both bits set opens a file for neither reading nor writing.
        Ok(vec![
            rule(flags_argument, mask, (O_TRUNC | O_RDONLY) as u64)?,
            rule(flags_argument, mask, (O_TRUNC | O_ACCMODE) as u64)?,
        ])
    };
    let mut calls = vec![
        (SYS_truncate, Vec::new()),
        (SYS_openat, truncating_without_writing(2)?),
        // The filter cannot see the flags of these three calls.
        (SYS_openat2, Vec::new()),
        (SYS_open_by_handle_at, Vec::new()),
        (SYS_io_uring_setup, Vec::new()),
        (SYS_socket, Vec::new()),
        // A pair of stream sockets is only a pipe, but a datagram socket can send to any address.
        (
            SYS_socketpair,
            vec![
                rule(1, 0xf, SOCK_DGRAM as u64)?,
                rule(1, 0xf, SOCK_RAW as u64)?,
            ],
        ),
        (
            SYS_ioctl,
            vec![
                rule(1, u32::MAX.into(), FS_IOC_SETFLAGS as _)?,
                rule(1, u32::MAX.into(), FS_IOC_FSSETXATTR)?,
            ],
        ),
    ];
    #[cfg(target_arch = "x86_64")]
    calls.push((SYS_open, truncating_without_writing(1)?));
    filter(calls, EPERM)
}

/// Builds the filter that makes each call to change a file's permissions, owner, times or attributes succeed and do
/// nothing.
///
/// A filter cannot see which file is meant, and refusing these calls would break `shutil.copy` in the scratch folder.
fn ignoring_filter() -> Fallible<BpfProgram> {
    use libc::*;
    let mut calls = vec![SYS_fchmod, SYS_fchmodat, SYS_FCHMODAT2, SYS_FILE_SETATTR];
    calls.extend([SYS_fchown, SYS_fchownat, SYS_utimensat]);
    calls.extend([SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_SETXATTRAT]);
    calls.extend([
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
        SYS_REMOVEXATTRAT,
    ]);
    #[cfg(target_arch = "x86_64")]
    calls.extend([
        SYS_chmod,
        SYS_chown,
        SYS_lchown,
        SYS_utime,
        SYS_utimes,
        SYS_futimesat,
    ]);
    filter(
        calls.into_iter().map(|call| (call, Vec::new())).collect(),
        0,
    )
}

/// Builds a rule that matches a call if its argument at index `argument` has `value` in the bits of `mask`.
fn rule(argument: u8, mask: u64, value: u64) -> Fallible<SeccompRule> {
    let comparison = SeccompCmpOp::MaskedEq(mask);
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Builds a filter that skips each of `calls` and returns `errno` for it. A call that has rules is skipped only when
/// one of them matches.
fn filter(calls: Vec<(libc::c_long, Vec<SeccompRule>)>, errno: i32) -> Fallible<BpfProgram> {
    #[allow(
        clippy::useless_conversion,
        reason = "a number is narrower on a 32-bit processor"
    )]
    let rules: BTreeMap<i64, _> = calls
        .into_iter()
        .map(|(call, rules)| (call.into(), rules))
        .collect();
    let skip = SeccompAction::Errno(errno.cast_unsigned());
    let processor = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, skip, processor)?.try_into()?)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::toolchains::{available, skip};

    /// A Python script that tries forbidden and permitted operations, and prints those that were not refused.
    const ATTEMPTS: &str = "
import os, socket, sys
file = sys.argv[1]
for attempt in [
    'open(file, \"w\")', 'open(file, \"r+\")', 'os.truncate(file, 0)', 'os.open(file, os.O_RDONLY | os.O_TRUNC)',
    'os.open(file, 3 | os.O_TRUNC)', 'os.remove(file)', 'os.rename(file, \"here\")', 'os.link(file, \"here\")',
    'socket.socket()', 'socket.socketpair(type=socket.SOCK_DGRAM)',
    'open(\"inside\", \"w\").truncate(1)', 'socket.socketpair()',
]:
    try: eval(attempt); print(attempt)
    except OSError: pass
";

    #[test]
    fn the_first_version_of_landlock_refuses_as_much_as_the_newest() {
        for version in [ABI::V1, NEWEST_VERSION]
            .into_iter()
            .filter(|_| available("a.py"))
        {
            let [inside, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
            let Ok(confinement) = Confinement::with_features_of(version, inside.path()) else {
                return skip("a test of Landlock, because this kernel has none");
            };
            let file = outside.path().join("notes.txt");
            fs::write(&file, "mine").unwrap();
            let mut python = Command::new("python3");
            python
                .args(["-c", ATTEMPTS])
                .arg(&file)
                .current_dir(&inside);
            // SAFETY: the closure only makes system calls.
            unsafe { python.pre_exec(move || confinement.enter()) };
            assert_eq!(
                String::from_utf8(python.output().unwrap().stdout).unwrap(),
                "open(\"inside\", \"w\").truncate(1)\nsocket.socketpair()\n"
            );
            assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
        }
    }
}
