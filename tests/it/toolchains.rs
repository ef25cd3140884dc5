//! Tests that need another language's tools.

use std::io::Write;

/// Whether the tools for a source file are here. If not, says so loudly, and in CI fails.
pub fn available(file: &str) -> bool {
    let tool = match file.rsplit('.').next() {
        Some("py") => "python3",
        Some("java") => "javac",
        Some("js") => "node",
        Some("rs") => "rustc",
        _ => "g++",
    };
    let found = which::which(tool).is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{tool} is missing, and CI must run every test");
        skip(&format!("the test of {file}, because {tool} is not installed"));
    }
    found
}

pub fn skip(what_and_why: &str) {
    // Not eprintln!, which the test runner would swallow.
    std::io::stderr().write_all(format!("SKIPPED: {what_and_why}\n").as_bytes()).unwrap();
}
