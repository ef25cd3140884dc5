//! Named pipes for a child's output and for talking to a worker. `ProcessTree` asks a pipe how much it holds before
//! each read, so that no read blocks. The counter that numbers the pipes is process-wide because each name must be
//! unique across all threads.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};

use super::integrity::LowLabel;
use super::job::owned;
use crate::process::Capture;

/// The size of a pipe's buffer. It is large, so that a program that prints a lot need not wait for the next read.
const BUFFER: u32 = 1 << 20;

/// Creates a pipe, and returns the harness's end and the path that opens the other end. A confined process can open it
/// only if `label` is given.
pub fn named(label: Option<&LowLabel>) -> io::Result<(File, String)> {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let path = format!(
        r"\\.\pipe\snakediff-{}-{}",
        std::process::id(),
        MADE.fetch_add(1, Relaxed)
    );
    let wide: Vec<u16> = path.encode_utf16().chain([0]).collect();
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let attributes = label.map(LowLabel::attributes);
    // SAFETY: the name ends in a zero, and the other pointer is null or to live attributes.
    let handle = unsafe {
        CreateNamedPipeW(
            wide.as_ptr(),
            access,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            BUFFER,
            BUFFER,
            0,
            attributes.as_ref().map_or(null(), std::ptr::from_ref),
        )
    };
    Ok((owned(handle)?.into(), path))
}

/// Creates a pipe, and returns the end that the harness reads and the end that a child writes to.
pub fn for_output() -> io::Result<(File, File)> {
    let (ours, path) = named(None)?;
    Ok((ours, File::options().write(true).open(path)?))
}

/// How many bytes can be read without blocking. Also returns zero if the other end is closed or not yet open.
pub fn available(pipe: &File) -> u32 {
    let mut bytes = 0;
    // SAFETY: the handle is open, and the one pointer that is not null is to a live value.
    unsafe {
        PeekNamedPipe(
            pipe.as_raw_handle(),
            null_mut(),
            0,
            null_mut(),
            &raw mut bytes,
            null_mut(),
        )
    };
    bytes
}

/// Reads what the pipe holds now into `capture`.
pub fn drain(mut pipe: &File, capture: &mut Capture) -> io::Result<()> {
    let mut bytes = vec![0; available(pipe) as usize];
    pipe.read_exact(&mut bytes)?;
    capture.push(&bytes);
    Ok(())
}
