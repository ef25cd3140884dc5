//! Writes cases as `.in` and `.ans` pairs, and never over another file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::harness::case::Case;

/// Saves under the first name `LABEL-n` that is free or holds this very case.
pub fn finding(folder: &Path, label: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    let label: String = label.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let label = Some(label.trim_matches('-')).filter(|label| !label.is_empty()).unwrap_or("case");
    fs::create_dir_all(folder)?;
    let mut attempts = (1_u64..).map(|number| pair(folder, &format!("{label}-{number}"), case, answer));
    let is_taken = |attempt: &io::Result<_>| {
        attempt.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    attempts.find(|attempt| !is_taken(attempt)).unwrap_or_else(|| Err(io::ErrorKind::AlreadyExists.into()))
}

/// Fails with `AlreadyExists` if either file is there with other contents.
pub fn pair(folder: &Path, name: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    let [input, output] = ["in", "ans"].map(|extension| folder.join(format!("{name}.{extension}")));
    let mut missing = Vec::new();
    for (path, text) in [(&input, case.to_string()), (&output, format!("{answer}\n"))] {
        match fs::symlink_metadata(path) {
            Err(_) => missing.push((path, text)),
            Ok(found)
                if found.len() == text.len() as u64
                    && fs::read(path).is_ok_and(|old| old == text.as_bytes()) => {}
            Ok(_) => {
                return Err(io::Error::new(
                    io::ErrorKind::AlreadyExists,
                    format!("{} is in the way, and is left as it is", path.display()),
                ));
            }
        }
    }
    for (path, text) in missing {
        File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(input)
}
