//! Data flows one way, and the harness knows nothing of the tool.

use std::fs;

use regex_lite::Regex;

use crate::user::repository;

/// Each path that `source` imports or names, with groups such as `a::{b, c::d}` spelt out.
fn paths(source: &str) -> Vec<String> {
    let group = Regex::new(r"([\w:]+::)\{([^{}]*)\}").unwrap();
    let mut code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    while group.is_match(&code) {
        let spelt_out = |found: &regex_lite::Captures<'_>| {
            found[2]
                .split(',')
                .map(|item| format!("{}{}", &found[1], item.trim()))
                .collect::<Vec<_>>()
                .join(",")
        };
        code = group.replace_all(&code, spelt_out).into_owned();
    }
    Regex::new(r"\w+(::\w+)+").unwrap().find_iter(&code).map(|found| found.as_str().into()).collect()
}

/// `path`, written in the module `module`, from the crate's root.
fn absolute(path: &str, module: &[String]) -> Vec<String> {
    let ups = path.split("::").take_while(|part| *part == "super").count();
    let rest = path.split("::").skip(ups).map(String::from);
    // An inline `mod tests` adds a level that the file's path does not show, which only errs upwards.
    if ups > 0 {
        module[..module.len().saturating_sub(ups)].iter().cloned().chain(rest).collect()
    } else {
        rest.skip_while(|part| part == "crate").collect()
    }
}

#[test]
fn grouped_and_relative_imports_are_seen() {
    let found = paths("use crate::{harness::{case, report::text}, tool};\n// use crate::not;");
    assert_eq!(found, ["crate::harness::case", "crate::harness::report::text", "crate::tool"]);
    assert_eq!(
        absolute("super::report::text", &["harness".into(), "api".into()]),
        ["harness", "report", "text"]
    );
}

#[test]
fn a_module_imports_only_those_above_it() {
    let declared = |half: &str| {
        let source = fs::read_to_string(repository(&format!("src/{half}/mod.rs"))).unwrap();
        let names = source
            .lines()
            .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
        names.map(|name| vec![half.to_owned(), name.to_owned()]).collect::<Vec<_>>()
    };
    let order = [declared("harness"), declared("tool")].concat();
    let place = |path: &[String]| order.iter().position(|module| path.starts_with(module));
    let mut imports = 0;
    for file in ignore::Walk::new(repository("src")).map(|entry| entry.unwrap().into_path()) {
        let relative = file.strip_prefix(repository("src")).unwrap().with_extension("");
        let module: Vec<String> =
            relative.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect();
        let Some(own) = place(&module).filter(|_| file.extension().is_some_and(|found| found == "rs")) else {
            continue;
        };
        for path in paths(&fs::read_to_string(&file).unwrap()) {
            let imported = place(&absolute(&path, &module));
            imports += usize::from(imported.is_some());
            assert!(imported <= Some(own), "{} imports {path}", file.display());
            let is_platform_code = ["std::os::", "libc::", "rustix::", "windows_sys::"]
                .iter()
                .any(|start| path.starts_with(start));
            assert!(
                !is_platform_code || module.starts_with(&["tool".into(), "process".into()]),
                "{} uses {path}",
                file.display()
            );
        }
    }
    assert!(imports > 300, "only {imports} imports were found");
}
