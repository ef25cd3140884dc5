//! Older and newer tools than the judge's. `.ci/runtimes` also runs the tests of each language on several.

use crate::toolchains::{available, required};
use crate::user::{JAVA, JAVASCRIPT, PYTHON, User, edited, faulty};
#[cfg(unix)]
use crate::{toolchains::installed, user::CPP, user::NINE_LINES};

/// A user whose `variable` names the tools that `source` does.
fn with_tools(variable: &str, source: &str) -> Option<User> {
    let tools = required(std::env::var(source).ok(), &format!("{source} is not set"))?;
    Some(User::under(&format!(
        "env {}",
        shlex::try_quote(&format!("{variable}={tools}")).unwrap()
    )))
}

#[test]
#[ignore = "slow"]
fn java_is_diagnosed_and_fixed() {
    let unmarked = edited(JAVA, "grid[1][1] = SNAKE;", "");
    let notes = ["start-cell-free", "A fix"];
    User::new().expect(
        "Main.java",
        unmarked,
        "--fix-time 5m",
        "wrong-answer",
        &notes,
    );
}

#[test]
fn java_that_is_newer_than_the_judges_gets_a_note() {
    if let Some(user) = with_tools("JAVA_HOME", "JAVA_25_HOME") {
        let newer = edited(
            JAVA,
            "int size = number(in);",
            "int size = java.util.List.of(number(in)).getLast();",
        );
        user.expect("Main.java", newer, "--cases 9", "ok", &["not as Java 15"]);
        let plain = user.expect("Main.java", JAVA, "--cases 9", "ok", &[]);
        assert!(plain.is_none_or(|report| !report.to_string().contains("Java 15")));
    }
}

#[test]
fn javascript_that_the_judge_would_refuse_gets_a_note() {
    let user = User::new();
    let imported = format!(
        "import fs from 'fs';\n{}",
        edited(JAVASCRIPT, "require(\"fs\")", "fs")
    );
    user.expect(
        "a.js",
        imported,
        "--cases 3",
        "ok",
        &["does not take `import`", "started afresh"],
    );
    user.expect(
        "a.js",
        format!("{JAVASCRIPT}if (size < 0) words.toReversed();"),
        "--cases 3",
        "ok",
        &["`toReversed` is newer"],
    );
}

#[test]
fn javascript_runs_warm_below_any_package() {
    if available("a.js") {
        let user = User::new();
        user.write("package.json", r#"{"type": "module"}"#);
        user.write("tmp/empty", "");
        user.write(
            "a.js",
            edited(JAVASCRIPT, "[right, -down]", "[right, down]"),
        );
        let ran = crate::user::Ran::from(
            user.command("test a.js --seed 1")
                .env("TMPDIR", user.path("tmp"))
                .output()
                .unwrap(),
        );
        assert!(!ran.exits(1).says("wrong-answer").stdout.contains("afresh"));
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_changed_compiler_builds_again() {
    if available("Main.java") {
        let jdk = User::new();
        // The `java` of macOS is a stub, which starts that of `JAVA_HOME`.
        jdk.script("bin/java", "unset JAVA_HOME; exec java \"$@\"");
        let user = User::under(&format!("env JAVA_HOME={}", jdk.path("").display()));
        jdk.script("bin/javac", "unset JAVA_HOME; exec javac \"$@\"");
        user.expect("Main.java", JAVA, "--cases 1 --cold", "ok", &[]);
        jdk.script("bin/javac", "echo out of order; exit 1");
        user.expect(
            "Main.java",
            JAVA,
            "--cases 1 --cold",
            "not-run",
            &["out of order"],
        );
    }
}

#[test]
#[cfg(unix)]
fn cpp_that_the_judge_takes_builds_with_clang_and_an_unsigned_char() {
    if installed("clang++") {
        let lax = edited(
            CPP,
            "End head, tail;",
            "End head, tail; char back[] = {-1}; long wide = 0; int narrow[] = {wide}; register int kept = 0 <= size < 2; size += back[0] + narrow[0] + kept;",
        );
        let newest = crate::toolchains::required(
            std::env::var("NEWEST_CLANG").ok(),
            "NEWEST_CLANG is not set",
        );
        for clang in newest.iter().map(String::as_str).chain(["clang++"]) {
            User::under(&format!("env 'CXX={clang} -funsigned-char'")).expect(
                "a.cpp",
                &lax,
                "--cases 9 --no-sanitize",
                "ok",
                &[],
            );
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_death_under_the_checks_is_never_a_pass() {
    let silent = edited(
        CPP,
        "End head, tail;",
        "End head, tail;\n#ifdef _GLIBCXX_ASSERTIONS\n__builtin_trap();\n#endif",
    );
    User::new().expect(
        "a.cpp",
        silent,
        "--cases 3 --shrink-time 0s",
        "undefined-behaviour",
        &["without a report"],
    );
    if let Some(user) = with_tools("CXX", "NEWEST_CLANG") {
        user.write("1.in", NINE_LINES);
        user.write(
            "a.cpp",
            format!(
                "#include <deque>\n{}",
                edited(
                    CPP,
                    "End head, tail;",
                    "End head, tail; std::deque<int> q(1); q.pop_back(); q.front();"
                )
            ),
        );
        user.run("repro 1.in --solution a.cpp")
            .exits(1)
            .says("undefined-behaviour")
            .says("empty");
    }
}

#[test]
#[ignore = "slow"]
fn a_javascript_worker_hides_no_failure() {
    // Node 18 still takes a text for an exit status.
    let refuses_text = || {
        !std::process::Command::new("node")
            .args(["-e", "process.exit('a')"])
            .output()
            .unwrap()
            .status
            .success()
    };
    for (name, verdict) in [
        ("reads_twice.js", "wrong-answer"),
        ("exit_with_text.js", "runtime-error"),
        ("prototype.js", "runtime-error"),
    ] {
        if available(name) && (name != "exit_with_text.js" || refuses_text()) {
            let source = crate::user::faulty(&format!("warm/{name}"));
            User::new().expect(name, source, "--cases 99 --shrink-time 0s", verdict, &[]);
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn java_prints_korean_whatever_the_systems_encoding() {
    if let Some(home) = crate::toolchains::required(
        std::env::var("JAVA_25_HOME").ok(),
        "JAVA_25_HOME does not name a JDK 25",
    ) {
        let jdk = User::new();
        for tool in ["java", "javac"] {
            jdk.script(
                &format!("bin/{tool}"),
                &format!("LC_ALL=C exec '{home}/bin/{tool}' \"$@\""),
            );
        }
        let user = User::under(&format!("env JAVA_HOME={}", jdk.path("").display()));
        let prints = |code: &str| {
            format!(
                "class Main {{ public static void main(String[] a) {{ System.out.print({code}); }} }}"
            )
        };
        let report = user.expect(
            "Main.java",
            prints("\"뱀\""),
            "--shrink-time 0s",
            "wrong-answer",
            &[],
        );
        assert!(report.is_none_or(|report| report["actual"] == "뱀"));
        user.expect(
            "Main.java",
            prints("사과"),
            "",
            "compile-error",
            &["print(사과)"],
        );
    }
}

#[test]
fn a_python_that_differs_from_the_judges_is_named() {
    if let Some(user) = with_tools("PYTHON", "OLD_PYTHON") {
        let notes = ["This machine has Python 3.9", "Python 3.13"];
        user.expect(
            "a.py",
            faulty("verdicts/uses_match.py"),
            "",
            "compile-error",
            &notes,
        );
        let union = format!("def f(a: int | None): pass\n{PYTHON}");
        user.expect("a.py", union, "--shrink-time 0s", "runtime-error", &notes);
    }
    if let Some(user) = with_tools("PYTHON", "NEWEST_PYTHON") {
        let notes = ["Python 3.14, which is newer than the Python 3.13"];
        user.expect(
            "a.py",
            faulty("verdicts/forward_annotation.py"),
            "--cases 9",
            "ok",
            &notes,
        );
    }
}

#[test]
fn a_javascript_module_that_the_judge_lacks_gets_a_note() {
    let notes = ["`readline/promises` is newer than the judge's Node 16"];
    User::new().expect(
        "a.js",
        faulty("verdicts/readline_promises.js"),
        "--cases 3",
        "ok",
        &notes,
    );
}

#[test]
fn c_that_the_judge_takes_builds_with_a_newer_gcc() {
    if let Some(user) = with_tools("CC", "NEWEST_GCC") {
        user.expect(
            "a.c",
            faulty("verdicts/old_prototype.c"),
            "--cases 9 --no-sanitize",
            "ok",
            &[],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn mingw_is_not_taken_for_microsofts_compiler() {
    if available("a.cpp") {
        let user = User::under("env CXX=./winlibs");
        let version = "g++ (MinGW-W64 x86_64-msvcrt-posix-seh, built by WinLibs) 14.2.0";
        user.script(
            "winlibs",
            &format!("[ \"$1\" = --version ] && echo '{version}' || exec g++ \"$@\""),
        );
        user.write("a.cpp", CPP);
        let log = user
            .run("test a.cpp --cases 1 --no-sanitize -v")
            .exits(0)
            .says("-static")
            .stderr;
        assert!(!log.contains("STACK"), "{log}");
    }
}
