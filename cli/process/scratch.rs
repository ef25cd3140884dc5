//! Scratch folders. They are listed, so that a sudden exit can still remove them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

pub struct Scratch(TempDir);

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
        // Under the lock, so that an exit does not leave half of it.
        let _ = std::fs::remove_dir_all(self.path());
    }
}

/// Ends every child, removes every scratch folder and exits, whatever the other threads are doing.
pub fn exit_at_once(status: i32) -> ! {
    super::system::end_every_child();
    let in_use = in_use();
    for folder in in_use.iter() {
        let _ = std::fs::remove_dir_all(folder);
    }
    std::process::exit(status)
}
