//! Writes to standard output and standard error. The subcommands use these functions instead of `println!`, which
//! panics when a write fails, as it does on a closed pipe.

use std::io::{self, Write};

use super::exit::{Error, Result};
use crate::text::plain;
use crate::words::{Localise, Remark, Say, WriteNote, system_error};

/// Writes `text` to standard output and flushes it. Colours are stripped where the output does not support them.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .map_err(write_error)
}

/// Like [`print()`], but ignores a closed pipe, so that the exit status still reports a failure that was found.
pub fn print_verdict(text: &str) -> Result<()> {
    print(text).or_else(|error| {
        if matches!(error, Error::ClosedPipe) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Calls `write` with a buffered standard output. This is for long output that has no colours.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    write(&mut stdout)
        .and_then(|()| stdout.flush())
        .map_err(write_error)
}

fn write_error(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => WriteNote::CannotPrint(system_error(&error)).into(),
    }
}

/// Prints a labelled message, such as `warning: ...`, on standard error.
pub fn remark(kind: Remark, message: &dyn Say) {
    let (kind, message) = (kind.localised(), plain(&message.localised()));
    const BOLD: anstyle::Style = anstyle::Style::new().bold();
    // There is nowhere left to report a failure to write here.
    let _ = anstream::stderr().write_all(format!("{BOLD}{kind}:{BOLD:#} {message}\n").as_bytes());
}
