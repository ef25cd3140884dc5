//! Keeps a process and its children from changing anything outside one folder, on Linux.
//!
//! Landlock refuses to write, create, move or delete elsewhere. It does not cover a file's permissions,
//! owner and times, nor every kind of socket, so a seccomp filter refuses those calls.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// That of Linux 6.2, the first that also refuses to truncate a file.
const VERSION: ABI = ABI::V3;

/// The rules, made before the fork since that allocates.
pub struct Confinement {
    ruleset: OwnedFd,
    filter: &'static BpfProgram,
}

impl Confinement {
    /// Fails where the kernel cannot enforce it.
    pub fn to(folder: &Path) -> io::Result<Self> {
        static FILTER: LazyLock<Option<BpfProgram>> = LazyLock::new(filter);
        match (ruleset(folder).map_err(io::Error::other)?, &*FILTER) {
            (Some(ruleset), Some(filter)) => Ok(Self { ruleset, filter }),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Makes system calls and nothing else.
    pub fn enter(&self) -> io::Result<()> {
        // This also gives up new privileges, as Landlock demands.
        seccompiler::apply_filter(self.filter).map_err(|_| io::Error::last_os_error())?;
        // SAFETY: the call takes no pointers.
        match unsafe {
            libc::syscall(
                libc::SYS_landlock_restrict_self,
                self.ruleset.as_raw_fd(),
                0,
            )
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

fn ruleset(folder: &Path) -> Result<Option<OwnedFd>, Box<dyn std::error::Error + Send + Sync>> {
    let writing = AccessFs::from_write(VERSION);
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(writing)?
        .create()?
        .add_rule(PathBeneath::new(PathFd::new(folder)?, writing))?
        .add_rule(PathBeneath::new(
            PathFd::new("/dev/null")?,
            AccessFs::WriteFile,
        ))?;
    Ok(ruleset.into())
}

fn filter() -> Option<BpfProgram> {
    use libc::*;
    // `fchmodat2`, `setxattrat` and `removexattrat`, whose numbers are the same on every processor.
    let mut refused = vec![452, 463, 466];
    refused.extend([
        SYS_fchmod,
        SYS_fchmodat,
        SYS_fchown,
        SYS_fchownat,
        SYS_utimensat,
    ]);
    refused.extend([
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
    ]);
    refused.extend([SYS_socket, SYS_io_uring_setup]);
    #[cfg(target_arch = "x86_64")]
    refused.extend([
        SYS_chmod,
        SYS_chown,
        SYS_lchown,
        SYS_utime,
        SYS_utimes,
        SYS_futimesat,
    ]);

    #[allow(
        clippy::useless_conversion,
        reason = "a number is narrower on a 32-bit processor"
    )]
    let rules = refused
        .into_iter()
        .map(|call| (call.into(), Vec::new()))
        .collect();
    let processor = std::env::consts::ARCH.try_into().ok()?;
    let refusal = SeccompAction::Errno(EPERM.cast_unsigned());
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor)
        .ok()?
        .try_into()
        .ok()
}
