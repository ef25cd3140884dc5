//! Standard output and standard error, without the panics of `println!`.

use std::io::{self, Write};

use super::{Error, Result};
use crate::program::text::printable;

/// Colours are dropped unless a terminal wants them.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(write_error)
}

/// For output that is long and has no colours.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    write(&mut stdout).and_then(|()| stdout.flush()).map_err(write_error)
}

fn write_error(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => format!("cannot write the output: {error}").into(),
    }
}

pub fn remark(kind: &str, message: &str) {
    const BOLD: anstyle::Style = anstyle::Style::new().bold();
    // There is nowhere left to report a failure to write here.
    let _ =
        anstream::stderr().write_all(format!("{BOLD}{kind}:{BOLD:#} {}\n", printable(message)).as_bytes());
}
