//! Creates and removes the scratch folders that `program::build` and the confinement probe work in.
//!
//! The list of live folders is process-wide because the Ctrl-C handler, which takes no arguments, must remove them all
//! before it exits without running any destructors.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

/// A temporary folder, which is removed when it is dropped or by [`exit_at_once`].
pub struct Scratch(TempDir);

/// Locks the list of the scratch folders that exist.
fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut in_use = in_use();
        let folder = tempfile::Builder::new()
            .prefix("snakediff-")
            .tempdir_in(std::path::absolute(std::env::temp_dir())?)?;
        in_use.push(folder.path().into());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut in_use = in_use();
        in_use.retain(|folder| folder != self.path());
        // The lock is held during the removal, so that `exit_at_once` cannot leave the folder half removed.
        let _ = std::fs::remove_dir_all(self.path());
    }
}

/// Kills every child, removes every scratch folder and exits, whatever the other threads are doing. A second Ctrl-C
/// calls this.
pub fn exit_at_once(status: i32) -> ! {
    super::system::end_every_child();
    let in_use = in_use();
    for folder in in_use.iter() {
        let _ = std::fs::remove_dir_all(folder);
    }
    std::process::exit(status)
}
