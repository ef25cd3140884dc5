//! Lists the files below a folder in a fixed order. `solutions` uses this to find source files, and the commands to
//! find case files.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::case_beside;

/// Returns a walker that visits `root` in order of name. It skips hidden files, generated folders such as `target`, and
/// any folder for which `is_skipped` is true.
pub fn walker(root: &Path, is_skipped: fn(&Path) -> bool) -> WalkBuilder {
    let mut walker = WalkBuilder::new(root);
    walker
        .standard_filters(false)
        .hidden(true)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            let is_generated = ["node_modules", "target", "snakediff-out"]
                .iter()
                .any(|name| entry.file_name() == *name);
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            !(is_folder && (is_generated || is_skipped(entry.path())))
        });
    walker
}

/// Returns the wanted files below the folder `path`, in order. Returns just `path` if it is not a folder.
pub fn files_at(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let kept = walker(path, |_| false)
        .build()
        .filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path())
                .filter(|path| (path.is_file() || !path.exists()) && is_wanted(path)),
            // An unreadable path is kept, so that its error is reported when it is opened.
            Err(ignore::Error::WithPath { path, .. }) => Some(path),
            Err(_) => None,
        });
    let files: Vec<PathBuf> = kept.collect();
    // A folder with no wanted file is returned itself, so that it is reported and not silently skipped.
    if files.is_empty() {
        vec![path.into()]
    } else {
        files
    }
}

/// Expands `paths` into case files, looking inside any folder. An answer file is left out if its case file is listed.
pub fn case_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let is_case = |file: &Path| {
        file.extension().is_none_or(|found| {
            ["in", "txt", "inp", "input"]
                .iter()
                .any(|known| found.eq_ignore_ascii_case(known))
        })
    };
    let all: Vec<PathBuf> = paths
        .iter()
        .flat_map(|path| files_at(path, is_case))
        .collect();
    let listed: std::collections::HashSet<&PathBuf> = all.iter().collect();
    all.iter()
        .filter(|file| case_beside(file).is_none_or(|case| !listed.contains(&case)))
        .cloned()
        .collect()
}
