//! Standard output and standard error, without the panics of `println!`.

use std::io::{self, Write};

use super::exit::{Error, Result};
use crate::text::plain;
use crate::words::{Localise, Remark, Say, WriteNote, system_error};

/// Colours are dropped unless a terminal wants them.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .map_err(write_error)
}

/// Like `print`, but a closed pipe is no error, so that it cannot hide a failure from the exit status.
pub fn print_verdict(text: &str) -> Result<()> {
    print(text).or_else(|error| {
        if matches!(error, Error::ClosedPipe) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// For output that is long and has no colours.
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

pub fn remark(kind: Remark, message: &dyn Say) {
    let (kind, message) = (kind.localised(), plain(&message.localised()));
    const BOLD: anstyle::Style = anstyle::Style::new().bold();
    // There is nowhere left to report a failure to write here.
    let _ = anstream::stderr().write_all(format!("{BOLD}{kind}:{BOLD:#} {message}\n").as_bytes());
}
