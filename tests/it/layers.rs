//! The modules import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

use crate::user::repository;

/// For each file or folder directly in `folder`, the others that its code names after `prefix`, such as `crate::`.
fn imports(folder: &Path, prefix: &str) -> BTreeMap<String, BTreeSet<String>> {
    let path = Regex::new(&format!(r"\b{prefix}(\w+|\{{[^}}]*\}})")).unwrap();
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let module = entry.unwrap().path();
        let name = module.file_stem().unwrap().to_str().unwrap();
        let used = imports.entry(name.into()).or_default();
        for file in ignore::Walk::new(&module).flatten() {
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            for found in path.captures_iter(&text) {
                used.extend(
                    found[1]
                        .split(|c: char| !c.is_alphanumeric() && c != '_')
                        .map(String::from),
                );
            }
        }
        used.remove(name);
    }
    imports
}

/// The modules that are in a cycle of imports, or that import one that is.
fn in_cycles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    while let Some((leaf, _)) = imports
        .iter()
        .find(|(_, used)| used.iter().all(|name| !imports.contains_key(name)))
    {
        imports.remove(&leaf.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn no_two_modules_of_the_library_import_each_other() {
    let library = imports(&repository("src"), "crate::");
    assert!(library["api"].contains("check"));
    assert_eq!(in_cycles(library), [""; 0]);
    for entry in std::fs::read_dir(repository("src")).unwrap() {
        let folder = entry.unwrap().path();
        if folder.is_dir() {
            assert_eq!(
                in_cycles(imports(&folder, "super::")),
                [""; 0],
                "{folder:?}"
            );
        }
    }
}

#[test]
fn no_two_modules_of_the_command_import_each_other() {
    let command = imports(&repository("cli"), "crate::");
    assert!(command["files"].contains("document"));
    assert_eq!(in_cycles(command), [""; 0]);
}
