//! Standard input as a file, as on the judge: nobody waits for a program that does not read it.

use std::fs::File;
use std::io::{self, Seek, Write};

/// The program's handle shares its position with `file`, so it too starts afresh.
pub fn refill(mut file: &File, text: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    file.rewind()
}
