//! The judge's format, to the byte.

use super::{Case, ReadError, read};

/// Accepts exactly the bytes that some case prints as.
pub fn validate(bytes: &[u8]) -> Result<Case, ReadError> {
    let case = read(bytes)?.swap_remove(0).case;
    let exact = case.to_string();
    let mut wanted = exact.split_inclusive('\n');
    for (found, line) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        match wanted.next() {
            Some(wanted) if wanted.as_bytes() == found => {}
            Some(wanted) => return Err(ReadError::new(line, difference(found, wanted))),
            None => return Err(ReadError::new(line, "nothing may follow the last turn")),
        }
    }
    Ok(case)
}

fn difference(found: &[u8], wanted: &str) -> String {
    let cause = match found {
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a byte-order mark",
        _ if found.contains(&b'\r') => "a carriage return (lines end in LF alone)",
        [b'\n'] => "a blank line",
        [.., b' ' | b'\t', b'\n'] => "white space at the end of the line",
        _ if found == wanted.trim_end().as_bytes() => "no newline at the end of the file",
        _ => "not the judge's format",
    };
    let shown = found[..found.len().min(40)].escape_ascii();
    format!("{cause}: expected {wanted:?}, found \"{shown}\"")
}
