//! Writes the files that the subcommands save: cases, fixed copies and pages. Each is written to a temporary file and
//! then moved into place, so it appears whole or not at all. Only [`replacing`] ever overwrites a file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use snakediff::Case;

use crate::words::{Message, WriteNote};

/// Saves a case and its answer under the first name `LABEL-n` that is free or already holds this case. Returns the path
/// of the `.in` file.
pub fn finding(folder: &Path, label: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    under_free_name(folder, label, |name| pair(folder, name, case, answer))
}

/// Like [`finding`], but for the game on which a rule of the checklist failed. Its name is `LABEL-n-RULE`.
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

/// Saves the fixed copy of `original` as `NAME-n-fixed` with the same extension, and returns its path. A Java file must
/// keep its own name, so it goes into a folder called `NAME-n-fixed`.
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
            create_files(&[(&path, bytes)]).map(|()| path.clone())
        },
    )
}

/// Creates `folder`, and calls `save` with `LABEL-1`, `LABEL-2` and so on, until it does not fail with `AlreadyExists`.
/// The label is first made short and safe for a file name.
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

/// Writes `NAME.in` and `NAME.ans`, and returns the path of the first. Fails with `AlreadyExists` if either file exists
/// with other contents.
pub fn pair(folder: &Path, name: &str, case: &Case, answer: u32) -> io::Result<PathBuf> {
    let [input, output] = ["in", "ans"].map(|extension| folder.join(format!("{name}.{extension}")));
    create_files(&[
        (&input, case.to_string().as_bytes()),
        (&output, format!("{answer}\n").as_bytes()),
    ])?;
    Ok(input)
}

/// Creates each file, but leaves alone one that already has the right contents. If any exists with other contents, this
/// creates none and fails with `AlreadyExists`.
fn create_files(files: &[(&Path, &[u8])]) -> io::Result<()> {
    let mut written = Vec::new();
    for &(path, bytes) in files {
        match fs::symlink_metadata(path) {
            Err(_) => written.push((path, temp_file_beside(path, bytes)?)),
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

/// Creates or replaces the file at `path`. The old file stays intact if the new one cannot be written.
pub fn replacing(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::canonicalize(path) {
        // A device, such as /dev/stdout, is written to and not replaced.
        _ if path.exists() && !path.is_file() => fs::write(path, bytes),
        real => {
            let path = real.unwrap_or(path.into());
            temp_file_beside(&path, bytes)?
                .persist(&path)
                .map(drop)
                .map_err(|failed| failed.error)
        }
    }
}

/// Writes `bytes` to a temporary file in the folder of `path`. The file gets the ordinary permissions of a new file.
fn temp_file_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
