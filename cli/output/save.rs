//! Writes cases and fixed copies, whole or not at all, and never over another file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use snakediff::Case;

use crate::words::{Message, WriteNote};

/// Saves under the first name `LABEL-n` that is free or holds this very case.
pub fn finding(folder: &Path, label: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    under_free_name(folder, label, |name| pair(folder, name, case, answer))
}

/// Saves the game that fails a rule as `LABEL-n-RULE`, likewise.
pub fn rule_game(
    folder: &Path,
    label: &str,
    rule: &str,
    case: &Case,
    answer: u32,
) -> io::Result<PathBuf> {
    under_free_name(folder, label, |name| {
        pair(folder, &format!("{name}-{rule}"), case, answer)
    })
}

/// Saves as `NAME-n-fixed`. A Java file must keep its name, and so gets a folder of that name.
pub fn fixed_copy(folder: &Path, original: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let extension = original.extension().unwrap_or_default();
    under_free_name(
        folder,
        &original.file_stem().unwrap_or_default().to_string_lossy(),
        |name| {
            let path = folder.join(format!("{name}-fixed"));
            let path = match extension.eq_ignore_ascii_case("java") {
                true => fs::create_dir_all(&path)
                    .map(|()| path.join(original.file_name().unwrap_or_default()))?,
                false => path.with_extension(extension),
            };
            new_files(&[(&path, bytes)]).map(|()| path.clone())
        },
    )
}

fn under_free_name(
    folder: &Path,
    label: &str,
    save: impl Fn(&str) -> io::Result<PathBuf>,
) -> io::Result<PathBuf> {
    let label: String = label
        .chars()
        .take(40)
        .map(|c| if c.is_alphanumeric() { c } else { '-' })
        .collect();
    let label = Some(label.trim_matches('-'))
        .filter(|label| !label.is_empty())
        .unwrap_or("case");
    fs::create_dir_all(folder)?;
    let mut attempts = (1_u64..).map(|number| save(&format!("{label}-{number}")));
    let is_taken = |attempt: &io::Result<_>| {
        attempt
            .as_ref()
            .is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    attempts
        .find(|attempt| !is_taken(attempt))
        .unwrap_or_else(|| Err(io::ErrorKind::AlreadyExists.into()))
}

/// Fails with `AlreadyExists` if either file is there with other contents.
pub fn pair(folder: &Path, name: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    let [input, output] = ["in", "ans"].map(|extension| folder.join(format!("{name}.{extension}")));
    new_files(&[
        (&input, case.to_string().as_bytes()),
        (&output, format!("{answer}\n").as_bytes()),
    ])?;
    Ok(input)
}

/// A file that already has these contents is left as it is.
fn new_files(files: &[(&Path, &[u8])]) -> io::Result<()> {
    let mut written = Vec::new();
    for &(path, bytes) in files {
        match fs::symlink_metadata(path) {
            Err(_) => written.push((path, beside(path, bytes)?)),
            Ok(found)
                if found.len() == bytes.len() as u64
                    && fs::read(path).is_ok_and(|old| old == bytes) => {}
            Ok(_) => {
                let message = Message::from(WriteNote::InTheWay(path.into()));
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
            }
        }
    }
    written.into_iter().try_for_each(|(path, file)| {
        file.persist_noclobber(path)
            .map(drop)
            .map_err(|failed| failed.error)
    })
}

/// Replaces the file at `path`, which stays as it was if the new one cannot be written.
pub fn replacing(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::canonicalize(path) {
        // A device, such as /dev/stdout, is written to and not replaced.
        _ if path.exists() && !path.is_file() => fs::write(path, bytes),
        real => {
            let path = real.unwrap_or(path.into());
            beside(&path, bytes)?
                .persist(&path)
                .map(drop)
                .map_err(|failed| failed.error)
        }
    }
}

/// A temporary file in the folder of `path`, with the permissions of any new file.
fn beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
