//! Reads the crashing input and the target's name from a libFuzzer log. `commands::input` uses this so that a log can
//! be replayed in place of the crash file.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::text::pattern;

/// Returns the decoded bytes of each `Base64:` line. The error is the number of the first line that cannot be decoded.
pub fn logged_inputs(log: &str) -> Result<Vec<Vec<u8>>, usize> {
    let mut inputs = Vec::new();
    for (line, number) in log.lines().zip(1_usize..) {
        if let Some(found) = pattern!(r"(?:^|\s)Base64:(.*)").captures(line) {
            inputs.push(
                BASE64_STANDARD
                    .decode(found[1].trim())
                    .map_err(|_| number)?,
            );
        }
    }
    Ok(inputs)
}

/// Returns the target's name from the first `artifacts/<target>/` path in the log, which is where a crash is saved.
pub fn logged_target(log: &str) -> Option<String> {
    Some(pattern!(r"artifacts[/\\]([\w-]+)[/\\]").captures(log)?[1].to_owned())
}
