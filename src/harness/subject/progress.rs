//! How long loops say where they are, without knowing who listens.

use std::fmt;

pub trait Progress: Sync {
    fn tell(&self, status: fmt::Arguments<'_>);
}

/// Nobody listens.
impl Progress for () {
    fn tell(&self, _: fmt::Arguments<'_>) {}
}
