//! Stand-ins: ordinary files in a run's scratch folder that take the place of the standard streams.
//!
//! `program::prepare` rewrites a program that reads `input.txt` or writes `output.txt` to use these names instead.
//! `once` and `worker` write the input before each run, and `watch` collects the output. A system path such as
//! `/dev/stdout` would do for opening, but a program may also delete, rename or copy its files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use super::{Capture, Launch};

/// The name of the file that holds the run's input.
pub const STDIN_STAND_IN: &str = "snakediff-stdin";
/// The name of the file whose contents count as standard output.
pub const STDOUT_STAND_IN: &str = "snakediff-stdout";
/// The name of the file whose contents count as standard error.
pub const STDERR_STAND_IN: &str = "snakediff-stderr";

/// Gets the stand-ins ready for a run: writes the input, and removes what an earlier run has written.
pub fn prepare(launch: &Launch, input: &str) -> io::Result<()> {
    if !launch.has_stand_ins {
        return Ok(());
    }
    for name in [STDIN_STAND_IN, STDOUT_STAND_IN, STDERR_STAND_IN] {
        // The file need not be there. Removing it first means that no link in its place is followed.
        let _ = fs::remove_file(launch.folder.join(name));
    }
    File::create(launch.folder.join(STDIN_STAND_IN))?.write_all(input.as_bytes())
}

/// Appends what a finished run wrote to the stand-ins to `captures`, its standard output and standard error.
pub fn collect(launch: &Launch, captures: &mut [Capture; 2]) -> io::Result<()> {
    for (name, capture) in [STDOUT_STAND_IN, STDERR_STAND_IN].into_iter().zip(captures) {
        if let Some((path, _)) = written(launch, name) {
            io::copy(&mut File::open(path)?, capture)?;
        }
    }
    Ok(())
}

/// How many bytes the program has written so far to the stand-in for standard output.
pub fn bytes_printed(launch: &Launch) -> u64 {
    written(launch, STDOUT_STAND_IN).map_or(0, |(_, bytes)| bytes)
}

/// The path and the size of a stand-in, if the program has written it.
fn written(launch: &Launch, name: &str) -> Option<(PathBuf, u64)> {
    let path = launch.has_stand_ins.then(|| launch.folder.join(name))?;
    let found = fs::symlink_metadata(&path).ok()?;
    found.is_file().then_some((path, found.len()))
}
