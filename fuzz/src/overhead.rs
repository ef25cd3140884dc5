//! Turns off what cargo-fuzz measures by default and these targets have no use for.

use std::ffi::c_char;

/// `build.rs` puts this in the place of some of libFuzzer's hooks. Any other body would be instrumented.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn do_nothing() {
    std::arch::naked_asm!("ret")
}

/// The harness is safe Rust, so the sanitizer need not keep a stack trace of each allocation, nor
/// dead stack frames. `ASAN_OPTIONS` overrides this.
#[unsafe(no_mangle)]
extern "C" fn __asan_default_options() -> *const c_char {
    c"malloc_context_size=0:detect_stack_use_after_return=0:quarantine_size_mb=16".as_ptr()
}
