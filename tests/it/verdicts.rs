//! Programs that are easy to pass wrongly, or to fail for the wrong reason.

use crate::toolchains::{available, installed};
use crate::user::{CPP, PYTHON, Ran, User, edited, fault};

#[test]
#[ignore = "slow"]
fn a_fault_that_needs_one_value_is_found() {
    for name in ["apples_73.py", "turn_4096_lost.py", "late_long_bite.py"] {
        User::new().expect(
            name,
            fault(name),
            "--cases 1000 --shrink-time 0s",
            "wrong-answer",
            &[],
        );
    }
    // This source holds no 86, so only the sweep of every N finds it.
    let hidden = edited(
        PYTHON,
        "    second = 0",
        "    second = int(chr(size) == 'V')",
    );
    User::new().expect(
        "a.py",
        hidden,
        "--cases 1000",
        "wrong-answer",
        &["games with N = 86"],
    );
}

#[test]
#[ignore = "slow"]
fn shrinking_reaches_late_turns_and_particular_cells() {
    let size = |name| {
        let report =
            User::new().expect(name, fault(name), "--shrink-time 1m", "wrong-answer", &[])?;
        let case: snakediff::Case = report["input"].as_str().unwrap().parse().unwrap();
        Some((case.apples().len() + case.turns().len(), case.size()))
    };
    assert!(size("times_as_text.py") <= Some((2, 3)));
    assert!(size("joined_digits.py") <= Some((21, 11)));
}

#[test]
#[ignore = "slow"]
fn only_the_output_is_judged() {
    let user = User::new();
    let report = user.expect(
        "a.py",
        fault("logs_to_file.py"),
        "",
        "wrong-answer",
        &["fatal-second-uncounted"],
    );
    assert!(report.is_none_or(|report| !report["notes"].to_string().contains("debug.txt")));
    user.expect(
        "a.py",
        fault("prints_elapsed.py"),
        "--cases 60",
        "extra-output",
        &[],
    );
    let report = user.expect(
        "a.cpp",
        fault("stderr_to_file.cpp"),
        "--cases 9 --no-sanitize",
        "ok",
        &["writes output.txt"],
    );
    assert!(report.is_none_or(|report| !report["notes"].to_string().contains("error.txt")));
    let chatty = "--cases 60 --time-limit 200ms --shrink-time 0s --no-sanitize";
    user.expect(
        "a.cpp",
        fault("prints_to_stderr.cpp"),
        chatty,
        "timeout",
        &["bytes to standard error"],
    );
}

#[test]
fn a_redirected_program_is_told_its_real_failure() {
    let source = "import sys\nsys.stdin = open('input.txt')\nprint(int(input()) // 0)";
    User::new().expect(
        "a.py",
        source,
        "",
        "runtime-error",
        &["ZeroDivisionError", "reads input.txt"],
    );
}

#[test]
fn luck_with_the_hash_seed_is_no_pass() {
    if available("a.py") {
        let user = User::new();
        user.write("a.py", fault("set_order.py"));
        for _ in 0..8 {
            user.run("test a.py -j 1 --cases 60 --shrink-time 0s")
                .exits(1);
        }
    }
}

#[test]
#[ignore = "slow"]
fn uninitialised_memory_is_found_by_valgrind() {
    if installed("valgrind") {
        let notes = ["never given a value", "a.cpp:12"];
        User::new().expect(
            "a.cpp",
            fault("uninitialised.cpp"),
            "--cases 30",
            "undefined-behaviour",
            &notes,
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_wrong_answer_that_comes_from_undefined_behaviour_gets_its_line_and_no_condition() {
    if installed("valgrind") {
        // The same read, with bytes that are not zero by luck in any optimised build.
        let source = crate::user::faulty("verdicts/char_into_int.cpp");
        let dirtied = edited(
            &source,
            "int x, ch;",
            "int x, ch;\n#ifdef __OPTIMIZE__\nch = 256;\n#endif\n",
        );
        let line = format!(
            "a.cpp:{}",
            crate::user::line_with(&dirtied, "turn[sec] == 'D'")
        );
        let notes = [
            "valgrind reports",
            "never given a value",
            &line,
            "another build",
        ];
        let report = User::new().expect("a.cpp", &dirtied, "", "wrong-answer", &notes);
        assert!(report.is_none_or(|report| report["condition"].is_null()));
    }
}

#[test]
fn a_sanitized_run_that_is_killed_clears_nothing() {
    if cfg!(target_os = "linux") {
        let dies = format!(
            "#include <csignal>\n{}",
            edited(
                CPP,
                "int size, count;",
                "int size, count;\n#ifndef __OPTIMIZE__\nraise(SIGKILL);\n#endif"
            )
        );
        let report = User::new().expect(
            "a.cpp",
            dies,
            "--cases 5",
            "ok",
            &["no undefined behaviour was looked for"],
        );
        assert!(report.is_none_or(|report| !report["notes"].to_string().contains("found no")));
    }
}

#[test]
fn the_callers_variables_change_no_verdict() {
    let user = User::new();
    let javascript = fault("relative_stdin.js");
    for (name, source, status) in [
        ("a.py", &*format!("assert False\n{PYTHON}"), 1),
        ("a.js", &javascript, 0),
        ("Main.java", crate::user::JAVA, 0),
    ] {
        if available(name) {
            user.write(name, source);
            let mut command = user.command(&format!("test {name} --cases 3 --shrink-time 0s"));
            command
                .env("PYTHONOPTIMIZE", "1")
                .env("PYTHONHOME", "nowhere")
                .env("NODE_OPTIONS", "--require=nothing");
            command
                .env("JDK_JAVA_OPTIONS", "-XX:MaxMetaspaceSize=1")
                .env("JDK_JAVAC_OPTIONS", "--nonsense");
            Ran::from(command.output().unwrap()).exits(status);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_named_like_a_source_does_not_hang() {
    let user = User::new();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(user.path("x.py"))
            .status()
            .unwrap()
            .success()
    );
    user.run("test x.py").exits(2).says("not an ordinary file");
    user.run("test . --all").exits(2).says("no source file");
}

#[test]
#[cfg(unix)]
fn the_replay_line_works_for_any_file_name() {
    if available("a.py") {
        let user = User::new();
        user.script(
            "bin/snakediff",
            &format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_snakediff")),
        );
        use std::os::unix::ffi::OsStrExt;
        let mut names = ["./-a b.py", "it's $x!.py", "line\nbreak\t\u{202e}뱀.py"]
            .map(str::as_bytes)
            .to_vec();
        // The name of a file from an old archive, in CP949. macOS has no such names.
        names.extend(cfg!(target_os = "linux").then_some(&b"\xb9\xec it's.py"[..]));
        for name in names.into_iter().map(std::ffi::OsStr::from_bytes) {
            std::fs::write(user.path("").join(name), "print(2)").unwrap();
            let report = Ran::from(
                user.command("test --shrink-time 0s")
                    .arg(name)
                    .output()
                    .unwrap(),
            )
            .exits(1)
            .stdout;
            let line = format!(
                "PATH=bin:$PATH; {}",
                report.split("Replay: ").last().unwrap()
            );
            let mut shell = std::process::Command::new("bash");
            Ran::from(
                shell
                    .args(["-c", &line])
                    .current_dir(user.path(""))
                    .output()
                    .unwrap(),
            )
            .exits(1)
            .says("wrong-answer");
        }
    }
}

#[test]
fn white_space_is_refused_only_before_the_answer() {
    let user = User::new();
    user.expect(
        "a.py",
        crate::user::faulty("other/lead.py"),
        "--cases 9",
        "extra-output",
        &["an empty line comes before"],
    );
    let printing = |code| edited(PYTHON, "print(", code);
    user.expect(
        "a.py",
        printing("print('', "),
        "--cases 9",
        "extra-output",
        &["a space comes before"],
    );
    user.expect(
        "a.py",
        printing("(lambda answer: print(answer, '\\n'))("),
        "--cases 9",
        "ok",
        &[],
    );
}

#[test]
fn a_pass_says_how_the_users_file_differs_from_what_the_program_got() {
    if crate::toolchains::available("a.js") {
        let user = User::new();
        user.write("a.js", crate::user::faulty("other/crlf.js"));
        let repro = |case: &str| {
            user.write("1.in", case);
            user.run("repro 1.in --solution a.js").exits(0)
        };
        repro("5\r\n0\r\n1\r\n4 D\r\n").says("its lines end in CRLF");
        repro("5 \n0\n1\n4 D").says("no newline, it has spaces");
        assert!(!repro("5\n0\n1\n4 D\n").stdout.contains("format"));
    }
}

#[test]
fn a_crash_shrinks_to_its_smallest_board() {
    if crate::toolchains::available("a.py") {
        let user = User::new();
        for name in ["short.in", "short.py"] {
            user.write(name, crate::user::faulty(&format!("other/{name}")));
        }
        let report = user
            .run("shrink short.in --solution short.py --shrink-time 5m --json")
            .exits(1)
            .json();
        assert!(
            report["input"].as_str().unwrap().starts_with("16\n"),
            "{report}"
        );
    }
}
