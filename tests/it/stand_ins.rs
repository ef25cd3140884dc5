//! A program that names a file in place of a standard stream gets an ordinary file, whatever it does with the name.

use crate::user::{JAVASCRIPT, PYTHON, User, edited, faulty};

/// Asserts that it passes with just these notes, beside the one that every pass has.
#[track_caller]
fn passes(name: &str, source: &str, notes: &[&str]) {
    if let Some(report) = User::new().expect(name, source, "--cases 9", "ok", notes) {
        assert_eq!(
            report["notes"].as_array().unwrap().len(),
            notes.len() + 1,
            "{report:#}"
        );
    }
}

#[test]
fn a_file_that_is_only_deleted_is_not_taken_for_the_output() {
    passes(
        "a.py",
        &faulty("writes/remove_output.py"),
        &["Line 2 reads input.txt"],
    );
}

#[test]
fn the_files_may_be_deleted_and_copied() {
    let source = format!(
        "import os, shutil, sys\nOUT = 'output.txt'\nif os.path.exists(OUT): os.remove(OUT)\n\
         sys.stdin = open('input.txt')\nsys.stdout = open(OUT, 'w')\n{PYTHON}\n\
         sys.stdin.close(); sys.stdout.close()\nos.remove(sys.stdin.name)\nshutil.copy(OUT, 'kept')\n"
    );
    passes("a.py", &source, &["reads input.txt", "writes output.txt"]);
}

#[test]
fn the_input_is_found_however_its_path_is_put_together() {
    for opening in [
        "sys.stdin = open(os.path.join('data', 'week3', 'input.txt'))",
        "sys.stdin = open(os.path.dirname(__file__) + '/input.txt')",
        "sys.stdin = (pathlib.Path(__file__).parent / 'input.txt').open()",
        "os.chdir(os.path.dirname(os.path.abspath(__file__))); sys.stdin = open('input.txt')",
    ] {
        passes(
            "a.py",
            &format!("import os, pathlib, sys\n{opening}\n{PYTHON}"),
            &["Line 2 reads"],
        );
    }
}

#[test]
fn the_scripts_own_folder_never_becomes_the_root() {
    let reads = edited(
        JAVASCRIPT,
        "readFileSync(0",
        "readFileSync(require('path').join(__dirname, 'input.txt')",
    );
    passes(
        "a.js",
        &format!("if (__dirname.length < 2) throw 1;\n{reads}"),
        &["reads input.txt"],
    );
}

/// This is also how `/dev/stdin` itself is served on macOS and Windows.
#[test]
fn a_stream_path_that_is_opened_twice_gives_the_input_twice() {
    let twice = "open('./dev/stdin').read() and open('./dev/stdin').read()";
    passes("a.py", &edited(PYTHON, "sys.stdin.read()", twice), &[]);
}

#[test]
fn thousands_of_literals_on_one_line_are_no_obstacle() {
    let names = "'a.txt', ".repeat(8_000);
    let source = format!("import sys\nsys.stdin = open('input.txt')\nnames = [{names}]\n{PYTHON}");
    passes("a.py", &source, &["Line 2 reads input.txt"]);
}
