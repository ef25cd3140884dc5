//! The CPU time of this process and of all that it has started.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

static MICROS_OF_CHILDREN: AtomicU64 = AtomicU64::new(0);

pub(super) fn add(time: Duration) {
    MICROS_OF_CHILDREN.fetch_add(time.as_micros() as u64, Relaxed);
}

pub fn cpu_spent() -> Duration {
    super::system::own_cpu() + Duration::from_micros(MICROS_OF_CHILDREN.load(Relaxed))
}
