//! What a log of libFuzzer says of its crash: the input's bytes, and the target.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::text::pattern;

/// The bytes of each `Base64:` line. The error is the number of a line that cannot be decoded.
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

/// The name of the target in whose folder the crash was saved.
pub fn logged_target(log: &str) -> Option<String> {
    Some(pattern!(r"artifacts[/\\]([\w-]+)[/\\]").captures(log)?[1].to_owned())
}
