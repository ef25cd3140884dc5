//! The files below a folder.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::case_beside;

/// Walks in the order of names, past hidden files and the folders that hold nobody's own work.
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

/// The path itself or, for a folder, the wanted files below it in order.
pub fn files_at(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let kept = walker(path, |_| false)
        .build()
        .filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path())
                .filter(|path| (path.is_file() || !path.exists()) && is_wanted(path)),
            // Kept, so that its error is reported when it is opened.
            Err(ignore::Error::WithPath { path, .. }) => Some(path),
            Err(_) => None,
        });
    let files: Vec<PathBuf> = kept.collect();
    // An empty folder stands for itself, so that it is reported and not passed over.
    if files.is_empty() {
        vec![path.into()]
    } else {
        files
    }
}

/// The case files that `paths` stand for. A file of answers is left out if its cases are there.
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
