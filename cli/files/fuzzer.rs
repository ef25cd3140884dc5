//! Recognises the files of libFuzzer and cargo-fuzz by their names and folders, such as
//! `artifacts/<target>/crash-<hash>`. `commands::input` uses this to decide whether a file holds a fuzzer's bytes, and
//! for which target.

use std::path::Path;

use crate::examine::Target;
use crate::text::pattern;

/// The fuzz target that the file's folder is named after, if any.
pub fn target_of_folder(file: &Path) -> Option<Target> {
    Target::named(folders(file).first()?)
}

/// The name of the file's folder, if that folder lies directly in `artifacts/` or `corpus/`. It is then the name of a
/// fuzz target, though perhaps not one of snakediff's.
pub fn fuzz_target_folder(file: &Path) -> Option<String> {
    let [folder, above] = folders(file).try_into().ok()?;
    is_fuzzer_folder(&above).then_some(folder)
}

fn is_fuzzer_folder(folder: &str) -> bool {
    ["artifacts", "corpus"].contains(&folder)
}

/// The names of the two folders above a file, the nearer first.
fn folders(file: &Path) -> Vec<String> {
    let file = std::path::absolute(file).unwrap_or_default();
    file.iter()
        .rev()
        .skip(1)
        .take(2)
        .map(|name| name.to_string_lossy().into_owned())
        .collect()
}

/// Whether `file` holds a fuzzer's bytes. Only its name and folder decide, so that a text case with a typo is never
/// mistaken for bytes.
pub fn is_fuzzer_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_named_by_fuzzer =
        pattern!("^((crash|leak|timeout|oom|slow-unit|minimized-from)-)?[0-9a-fA-F]{40}$")
            .is_match(&name);
    // The report of a crash saves its case under such a name, also for a target of the user's own.
    let is_saved_by_report = fuzz_target_folder(file).is_some()
        && pattern!("^(smallest|shrunk|hang|death|in-a-row)-[0-9a-f]{16}$").is_match(&name);
    let is_stored = folders(file)
        .get(usize::from(target_of_folder(file).is_some()))
        .is_some_and(|name| is_fuzzer_folder(name));
    is_named_by_fuzzer
        || is_saved_by_report
        || is_stored
            && !file
                .extension()
                .is_some_and(|extension| extension == "in" || extension == "txt")
}
