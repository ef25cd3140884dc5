//! Confinement on macOS: `ProcessTree::start` runs the command under `sandbox-exec`, with a Seatbelt profile.
//!
//! Other Unix systems lack that tool, so a confined program fails to start there, and the confinement probe fails too.

use std::ffi::OsString;
use std::os::fd::RawFd;
use std::path::Path;
use std::{fs, io};

/// The Seatbelt profile, in which the last matching rule wins. The folder is passed as a parameter, so its name is
/// never parsed as part of the profile.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny network*)
(deny file-link)
(deny file-write*)
(allow file-write* (subpath (param "FOLDER")))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))"#;

/// The confinement rules for one process. They are built before the fork, since building them allocates.
pub struct Confinement {
    wrapper: Vec<OsString>,
    /// The descriptors that this process has open, other than the standard streams.
    descriptors: Vec<RawFd>,
}

impl Confinement {
    /// Builds rules that allow changes only inside `folder`.
    pub fn to(folder: &Path) -> io::Result<Self> {
        // Seatbelt matches real paths, and both `/tmp` and `/var` are links.
        let mut parameter = OsString::from("FOLDER=");
        parameter.push(folder.canonicalize()?);
        let mut wrapper =
            Vec::from(["/usr/bin/sandbox-exec", "-p", PROFILE, "-D"].map(OsString::from));
        wrapper.push(parameter);
        let descriptors = fs::read_dir("/dev/fd")?
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .filter(|&descriptor| descriptor > libc::STDERR_FILENO)
            .collect();
        Ok(Self {
            wrapper,
            descriptors,
        })
    }

    /// The `sandbox-exec` command and its arguments, which go before the program's name.
    pub fn wrapper(&self) -> &[OsString] {
        &self.wrapper
    }

    /// Marks every descriptor but the standard streams as close-on-exec. It runs between fork and exec, and so makes
    /// only system calls.
    pub fn enter(&self) -> io::Result<()> {
        for &descriptor in &self.descriptors {
            // SAFETY: the call takes no pointers. It fails only for a descriptor that has since been closed.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
        Ok(())
    }
}
