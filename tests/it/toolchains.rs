//! Tests that need another language's tools.

use std::io::Write;

/// Whether the tools for a source file are here.
pub fn available(file: &str) -> bool {
    installed(match file.rsplit('.').next() {
        Some("py") if cfg!(windows) => "python",
        Some("py") => "python3",
        Some("java") => "javac",
        Some("kt") => "kotlinc",
        Some("js" | "mjs") => "node",
        Some("rs") => "rustc",
        _ => "g++",
    })
}

/// If not, says so loudly, and in CI fails.
pub fn installed(tool: &str) -> bool {
    required(which::which(tool).ok(), &format!("{tool} is not installed")).is_some()
}

/// Whether this C++ compiler, with its flags, builds a program here. If not, as `installed`.
#[allow(dead_code, reason = "the unit tests have no use for it")]
pub fn builds(compiler: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.cpp"),
        "#include <vector>\nint main() {}",
    )
    .unwrap();
    let words: Vec<&str> = compiler.split(' ').chain(["a.cpp"]).collect();
    let built = std::process::Command::new(words[0])
        .args(&words[1..])
        .current_dir(&folder)
        .output();
    required(
        built.ok().filter(|built| built.status.success()),
        &format!("`{compiler}` does not work"),
    )
    .is_some()
}

pub fn required<T>(found: Option<T>, lack: &str) -> Option<T> {
    if found.is_none() {
        assert!(
            std::env::var_os("CI").is_none_or(|value| value.is_empty()),
            "{lack}, and CI must run every test"
        );
        skip(&format!(
            "part of {}, because {lack}",
            std::thread::current().name().unwrap_or("a test")
        ));
    }
    found
}

pub fn skip(what_and_why: &str) {
    // Not eprintln!, which the test runner would swallow.
    std::io::stderr()
        .write_all(format!("SKIPPED: {what_and_why}\n").as_bytes())
        .unwrap();
}
