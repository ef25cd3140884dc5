//! Confinement on macOS: starts the command under `sandbox-exec`, with a Seatbelt profile.
//!
//! Other Unix systems lack that tool, so there the start fails, and with it the probe.

use std::ffi::OsString;
use std::os::fd::RawFd;
use std::path::Path;
use std::{fs, io};

/// The last rule that matches decides. The folder is a parameter, so its name is never read as part of the profile.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny network*)
(deny file-link)
(deny file-write*)
(allow file-write* (subpath (param "FOLDER")))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))"#;

/// The rules for one process. They are made before the fork, since making them allocates.
pub struct Confinement {
    wrapper: Vec<OsString>,
    /// The descriptors that this process has open, other than the standard streams.
    descriptors: Vec<RawFd>,
}

impl Confinement {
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

    /// The words that go before the command.
    pub fn wrapper(&self) -> &[OsString] {
        &self.wrapper
    }

    /// Has the exec close every other descriptor. It runs between fork and exec, and so makes only system calls.
    pub fn enter(&self) -> io::Result<()> {
        for &descriptor in &self.descriptors {
            // SAFETY: the call takes no pointers. It fails only for a descriptor that has since been closed.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
        Ok(())
    }
}
