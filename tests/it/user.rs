//! A user with an empty folder and the `snakediff` command.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::toolchains;

pub const NINE_LINES: &str = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n";
pub const PYTHON: &str = include_str!("../../reference/deque_grid.py");
pub const CPP: &str = include_str!("../../reference/tail_replay.cpp");
pub const JAVASCRIPT: &str = include_str!("../../reference/time_stamps.js");
pub const JAVA: &str = include_str!("../../reference/Main.java");

/// The plainest interpreter, since a version manager's shim takes longer than most tests.
pub static INTERPRETER: LazyLock<String> = LazyLock::new(|| {
    let system = Some("/usr/bin/python3").filter(|path| Path::new(path).exists());
    let asked = Command::new(system.unwrap_or(if cfg!(windows) { "python" } else { "python3" }))
        .args(["-c", "import sys; print(sys.executable, end='')"])
        .output();
    asked
        .map(|output| Ran::from(output).stdout)
        .unwrap_or_default()
});

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A program from `tests/faults/solutions`.
pub fn fault(name: &str) -> String {
    faulty(&format!("solutions/{name}"))
}

/// A file below `tests/faults`.
pub fn faulty(path: &str) -> String {
    fs::read_to_string(repository("tests/faults").join(path)).unwrap()
}

/// The number of the first line that holds `text`.
#[track_caller]
pub fn line_with(source: &str, text: &str) -> usize {
    source.lines().position(|line| line.contains(text)).unwrap() + 1
}

/// Like `replace`, but `old` must be there.
#[track_caller]
pub fn edited(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "no {old:?} to replace");
    source.replace(old, new)
}

pub struct User {
    home: TempDir,
    scratch: TempDir,
    wrapper: Vec<String>,
    pub locale: &'static str,
    /// Set for each command, over the usual ones.
    pub variables: Vec<(&'static str, String)>,
    /// Whether a command without `--fix-time` looks for a fix, as it does for a real user.
    pub waits_for_fixes: bool,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = format!("{} {}", self.stdout, self.stderr)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        // Windows prints a path with backslashes.
        assert!(
            said.contains(text) || cfg!(windows) && said.replace('\\', "/").contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// With the same slashes on every system.
    pub fn portable_stdout(&self) -> String {
        self.stdout.replace('\\', "/")
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

/// A failed test leaves the folder, so that the files which its output names are still there.
impl Drop for User {
    fn drop(&mut self) {
        self.home.disable_cleanup(std::thread::panicking());
    }
}

impl User {
    pub fn new() -> Self {
        Self::under("")
    }

    /// One who puts `wrapper` before every command.
    pub fn under(wrapper: &str) -> Self {
        let [home, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Self {
            home,
            scratch,
            wrapper: shlex::split(wrapper).unwrap(),
            locale: "C.UTF-8",
            variables: Vec::new(),
            waits_for_fixes: false,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) {
        // A child writes it. A file that this process had open could still be busy in another test's fork.
        self.write(&format!("{name}.text"), format!("#!/bin/sh\n{body}\n"));
        let mut install = Command::new("install");
        assert!(
            install
                .args([self.path(&format!("{name}.text")), self.path(name)])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let tool = vec![env!("CARGO_BIN_EXE_snakediff").into()];
        let line = if cfg!(windows) {
            &line.replace('\\', "/")
        } else {
            line
        };
        let mut arguments = shlex::split(line).unwrap();
        if arguments
            .first()
            .is_some_and(|name| name == "test" || name == "repro")
            && !line.contains("--fix-time")
            && !self.waits_for_fixes
        {
            arguments.insert(1, "--fix-time=0s".into());
        }
        let words = [self.wrapper.clone(), tool, arguments].concat();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(&self.home)
            .env("TMPDIR", self.scratch.path());
        command
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("SNAKEDIFF_MISTAKE");
        command
            .env("PYTHON", &*INTERPRETER)
            .env("LC_ALL", self.locale)
            .envs(self.variables.iter().cloned());
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Ran {
        let ran = self.command(line).output().unwrap().into();
        self.assert_tidy();
        ran
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_ref())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// No scratch file is left, nor any process that was started with this user's variables.
    #[track_caller]
    pub fn assert_tidy(&self) {
        assert_eq!(
            fs::read_dir(&self.scratch).unwrap().count(),
            0,
            "scratch files are left"
        );
        assert_eq!(self.process_left(), None);
    }

    pub fn process_left(&self) -> Option<PathBuf> {
        let mark = format!("TMPDIR={}", self.scratch.path().display());
        let is_marked = |process: &PathBuf| {
            String::from_utf8_lossy(&fs::read(process.join("environ")).unwrap_or_default())
                .contains(&mark)
        };
        fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .find(is_marked)
    }

    /// Tests a source file, and returns the report if the tools for it are here.
    #[track_caller]
    pub fn expect(
        &self,
        name: &str,
        source: impl AsRef<[u8]>,
        flags: &str,
        verdict: &str,
        notes: &[&str],
    ) -> Option<Value> {
        if !toolchains::available(name) {
            return None;
        }
        self.write(name, &source);
        let ran = self.run(&format!(
            "test --json --seed 1 {flags} {}",
            shlex::try_quote(name).unwrap()
        ));
        let report = ran.json();
        assert_eq!(report["verdict"], verdict, "{report:#}");
        ran.exits(match verdict {
            "ok" => 0,
            "compile-error" | "not-run" => 2,
            _ => 1,
        });
        let said: Vec<_> = report["notes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|note| note.as_str().unwrap())
            .collect();
        for note in notes {
            assert!(said.join("\n").contains(note), "no {note:?} in {report:#}");
        }
        assert_eq!(
            fs::read(self.path(name)).unwrap(),
            source.as_ref(),
            "the user's file was changed"
        );
        Some(report)
    }
}
