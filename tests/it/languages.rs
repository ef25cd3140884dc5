//! Each language in the forms that the judge takes, and files that never get as far as a game.

use crate::toolchains::{available, installed, required};
use crate::user::{CPP, NINE_LINES, PYTHON, Ran, User, edited, fault};

const BRIEFLY: &str = "--cases 30 --no-sanitize";

#[test]
#[ignore = "slow"]
fn kotlin_runs_and_is_diagnosed() {
    let user = User::new();
    let source = include_str!("../solutions/start_cell_free.kt");
    if let Some(report) = user.expect("뱀.kt", source, "", "wrong-answer", &[]) {
        assert_eq!(
            [&report["input"], &report["mistake"]],
            [NINE_LINES, "start-cell-free"]
        );
    }
}

#[test]
#[ignore = "slow"]
fn pypy_has_its_own_memory_limit() {
    if installed("pypy3") {
        let user = User::new();
        let hog = "hog = []\nwhile True: hog.append('x' * 999999 + str(len(hog)))";
        user.expect(
            "a.py",
            hog,
            "--pypy --shrink-time 0s",
            "memory-limit",
            &["384 MB"],
        );
        user.write(
            "b.py",
            format!("import platform\nassert platform.python_implementation() == 'PyPy'\n{PYTHON}"),
        );
        Ran::from(
            user.command("test b.py --cases 30")
                .env("PYTHON", "pypy3")
                .output()
                .unwrap(),
        )
        .exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn newer_and_older_dialects_get_their_true_verdict() {
    let user = User::new();
    user.expect(
        "a.cpp",
        fault("needs_cpp20.cpp"),
        BRIEFLY,
        "ok",
        &["submit it as C++20"],
    );
    user.expect("a.js", fault("relative_stdin.js"), BRIEFLY, "ok", &[]);
    if let Some(jdk) = required(
        std::env::var_os("JAVA_25_HOME"),
        "JAVA_25_HOME does not name a JDK 25",
    ) {
        user.write("G3190.java", fault("G3190.java"));
        let ran = Ran::from(
            user.command("test G3190.java --cases 30")
                .env("JAVA_HOME", jdk)
                .output()
                .unwrap(),
        );
        ran.exits(0).says("needs Java 25");
    }
    if installed("clang") {
        // Newer compilers make this warning an error.
        user.write(
            "a.c",
            "main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); }",
        );
        let mut command = user.command("test a.c --no-sanitize --shrink-time 0s");
        Ran::from(
            command
                .env(
                    "CC",
                    "clang -Werror=implicit-function-declaration -Werror=implicit-int",
                )
                .output()
                .unwrap(),
        )
        .exits(1)
        .says("wrong-answer");
    }
}

/// As Apple's compiler is: another library, with no `bits/stdc++.h` and with other assertions.
#[test]
#[ignore = "slow"]
fn clang_with_its_own_library() {
    if cfg!(windows) || !crate::toolchains::builds("clang++ -stdlib=libc++ -fsanitize=address") {
        return;
    }
    let user = User::new();
    let test = |source: &str| {
        user.write("a.cpp", format!("#include <bits/stdc++.h>\n{source}"));
        Ran::from(
            user.command("test a.cpp --cases 5")
                .env("CXX", "clang++ -stdlib=libc++")
                .output()
                .unwrap(),
        )
    };
    test(CPP).exits(0).says("sanitizers found no");
    test(&edited(
        CPP,
        "End head, tail;",
        "End head, tail; std::vector<int> v(1); v.clear(); v.front();",
    ))
    .exits(1)
    .says("undefined-behaviour")
    .says("empty");
}

#[test]
#[ignore = "slow"]
fn a_file_that_never_plays_gets_its_cause_and_no_board() {
    let user = User::new();
    let numbered: String = PYTHON
        .lines()
        .zip(1..)
        .map(|(line, number)| format!("{number} {line}\n"))
        .collect();
    for (name, source, status, cause) in [
        (
            "NoEntry.java",
            &*fault("NoEntry.java"),
            1,
            "it needs public static void main(String[] args)",
        ),
        (
            "count.py",
            &fault("case_count_first.py"),
            1,
            "expects the number of cases on the first line",
        ),
        (
            "uncalled.py",
            &edited(PYTHON, "    main()", "    main"),
            1,
            "also with no input at all",
        ),
        (
            "import.py",
            &format!("import no_such_module\n{PYTHON}"),
            1,
            "needs the module `no_such_module`",
        ),
        ("blog.py", &numbered, 2, "has line numbers in it"),
        (
            "time.cpp",
            "#include <ctime>\nint time;\nint main() {}",
            2,
            "already uses the name `time`",
        ),
        (
            "nothing.cpp",
            "int solution(int n) { return n; }",
            2,
            "no function `main`",
        ),
    ] {
        if available(name) {
            user.write(name, source);
            let ran = user
                .run(&format!("test {name} --no-sanitize --shrink-time 0s"))
                .exits(status)
                .says(cause);
            assert!(!ran.stdout.contains("true game"), "{}", ran.stdout);
        }
    }
}
