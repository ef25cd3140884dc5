//! The hot loop allocates nothing once its buffers have grown.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Counting;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn twenty_thousand_more_cases_allocate_next_to_nothing() {
    let allocations = |cases| {
        let before = ALLOCATIONS.load(Relaxed);
        assert_eq!(snakediff::profile::check(cases), cases);
        ALLOCATIONS.load(Relaxed) - before
    };
    let (few, many) = (allocations(2_000), allocations(22_000));
    assert!(many < few + 20, "{few} allocations, then {many}");
}
