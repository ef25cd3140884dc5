//! What ends the search for a fix, and what is said then.

use crate::user::{PYTHON, User, edited};

/// No small edit fixes it.
fn hopeless() -> String {
    edited(PYTHON, "return second", "return second * 7 // 5 + 9")
}

#[test]
fn a_clock_that_cuts_the_search_short_is_named() {
    let notes = ["time ran out", "run again with `--fix-time 5m`"];
    User::new().expect(
        "a.py",
        hopeless(),
        "--shrink-time 0s --fix-time 200ms",
        "wrong-answer",
        &notes,
    );
}

#[test]
fn a_source_that_is_too_long_or_too_deep_is_not_edited() {
    let long = format!("table = [{}]\n", "1, ".repeat(6_000));
    let deep = format!("total = {}1\n", "1 + ".repeat(200));
    for start in [long, deep] {
        let notes = ["No fix was looked for: a source is edited only up to"];
        User::new().expect(
            "a.py",
            start + &hopeless(),
            "--shrink-time 0s --fix-time 9m",
            "wrong-answer",
            &notes,
        );
    }
}

#[test]
fn a_long_run_of_comments_keeps_the_lines_of_a_fix() {
    let source = "# 뱀\n".repeat(4_000) + &edited(PYTHON, "column <= size", "column < size");
    if let Some(report) =
        User::new().expect("a.py", &source, "--fix-time 9m", "wrong-answer", &["A fix"])
    {
        assert_eq!(
            report["fix"]["lines"][0],
            crate::user::line_with(&source, "column < size")
        );
    }
}

#[test]
fn no_edit_is_counted_for_a_program_that_behaves_otherwise_in_a_trial() {
    let source = "import os\nprint(0 if os.path.exists('candidate') else 1)";
    let notes = ["No fix was looked for: when your program is run unchanged"];
    User::new().expect(
        "a.py",
        source,
        "--shrink-time 0s --fix-time 9m",
        "wrong-answer",
        &notes,
    );
}

/// Sends each signal once the counterexample has been printed. Returns the exit status and the rest of the report.
#[cfg(unix)]
fn interrupted(user: &User, signals: &[&str]) -> (i32, String) {
    use std::io::{BufRead, BufReader, Read};
    user.write("a.py", hopeless());
    let mut child = user
        .command("test a.py --shrink-time 0s --fix-time 9m")
        .spawn()
        .unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    assert!(
        stdout
            .by_ref()
            .lines()
            .any(|line| line.unwrap().starts_with("Actual"))
    );
    for signal in signals {
        std::process::Command::new("kill")
            .args([signal, child.id().to_string().as_str()])
            .status()
            .unwrap();
    }
    let rest = std::io::read_to_string(stdout).unwrap();
    let status = child.wait().unwrap().code().unwrap();
    user.assert_tidy();
    assert!(user.path("snakediff-out/a-1.in").exists());
    (status, rest)
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_counterexample_and_a_second_leaves_nothing_behind() {
    if crate::toolchains::available("a.py") {
        let (status, rest) = interrupted(&User::new(), &["-INT"]);
        assert!(
            status == 1 && rest.contains("Replay:") && !rest.contains("A fix"),
            "{rest}"
        );
        interrupted(&User::new(), &["-INT", "-TERM"]);
    }
}
