//! How long loops say where they are, without knowing who listens.

use crate::words::Status;

pub trait Progress: Sync {
    fn tell(&self, status: Status);
}

/// Nobody listens.
impl Progress for () {
    fn tell(&self, _: Status) {}
}
