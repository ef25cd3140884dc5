//! Data flows one way.

use std::fs;

use crate::user::repository;

#[test]
fn a_module_imports_only_those_above_it() {
    let library = fs::read_to_string(repository("src/lib.rs")).unwrap();
    let modules: Vec<_> = library
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 10);
    for file in walkdir::WalkDir::new(repository("src")).into_iter().map(|entry| entry.unwrap().into_path()) {
        let top =
            file.strip_prefix(repository("src")).unwrap().iter().next().unwrap_or_default().to_str().unwrap();
        let Some(place) = modules.iter().position(|module| *module == top.trim_end_matches(".rs")) else {
            continue;
        };
        let source = fs::read_to_string(&file).unwrap_or_default();
        for later in &modules[place + 1..] {
            assert!(!source.contains(&format!("crate::{later}")), "{} imports {later}", file.display());
        }
    }
}
