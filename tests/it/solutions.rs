//! `test` on right and wrong programs.

use std::fs;

use serde_json::Value;

use crate::toolchains::available;
use crate::user::{CPP, JAVA, NINE_LINES, PYTHON, Ran, User, edited, repository};

fn source(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// A wrong solution with its fault fixed.
pub fn fixed(name: &str, fault: &str, fix: &str) -> String {
    edited(
        &source(&format!("tests/solutions/wrong/{name}")),
        fault,
        fix,
    )
}

#[test]
fn right_programs_pass_in_every_language() {
    let user = User::new();
    let programs = [
        ("a.py", PYTHON.into(), 1_000),
        ("a.cpp", CPP.into(), 300),
        ("Main.java", JAVA.into(), 1_000),
        (
            "a.c",
            fixed("ring_of_100.c", "100", "128").replace("12801", "10001"),
            100,
        ),
        ("a.rs", fixed("row_stride.rs", "(n - 1)", "n"), 100),
        ("a.js", fixed("three_digits.js", ".slice(0, 3)", ""), 1_000),
    ];
    for (name, program, cases) in programs {
        let report = user.expect(
            name,
            program,
            &format!("--cases {cases}"),
            "ok",
            &["no proof"],
        );
        assert!(report.is_none_or(
            |report| report["cases"] == cases && !report["notes"].to_string().contains("judge")
        ));
    }
}

#[test]
#[ignore = "slow"]
fn the_flawed_specimens_get_nine_lines_and_a_name() {
    let user = User::new();
    for name in ["Main.java", "tail_replay.cpp"] {
        let Some(report) = user.expect(
            name,
            source(&format!("reference/flawed/{name}")),
            "",
            "wrong-answer",
            &[],
        ) else {
            continue;
        };
        assert_eq!(
            [&report["input"], &report["actual"], &report["mistake"]],
            [NINE_LINES, "5", "start-cell-free"]
        );
        let replay = report["replay"]
            .as_str()
            .unwrap()
            .strip_prefix("snakediff")
            .unwrap();
        user.run(replay).exits(1).says("Mistake: start-cell-free");
        user.run(&replay.replace("repro", "show"))
            .exits(0)
            .says("mistake start-cell-free, second 4");
        user.write(name, source(&format!("reference/{name}")));
        user.run(replay).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn faults_outside_the_catalogue_are_caught_and_not_misnamed() {
    let user = User::new();
    for file in fs::read_dir(repository("tests/solutions/wrong"))
        .unwrap()
        .map(Result::unwrap)
    {
        let name = file.file_name().into_string().unwrap();
        let flags = "--cases 4000 --shrink-time 0s --no-sanitize";
        let names: &[&str] = if name == "one_second_short.py" {
            &["loop-too-short"]
        } else {
            &[]
        };
        let report = user.expect(
            &name,
            fs::read(file.path()).unwrap(),
            flags,
            "wrong-answer",
            names,
        );
        assert!(
            report.is_none_or(
                |report| report["notes"].to_string().contains("behaves like") != names.is_empty()
            ),
            "{name}"
        );
    }
}

#[test]
fn catalogued_mistakes_are_named_in_real_programs() {
    let user = User::new();
    let overrun =
        "if second == min(turns):\n            down, right = (right, -down) if turns.pop(second)";
    let programs = [
        (
            "apple-stays",
            "wrong-answer",
            edited(PYTHON, "apples.remove(head)", "pass"),
        ),
        (
            "gives-up-early-100",
            "wrong-answer",
            edited(PYTHON, "while True:", "while second < max(100, *turns):"),
        ),
        (
            "turn-table-short",
            "runtime-error",
            edited(
                PYTHON,
                "    second = 0",
                "    second = ([0] * 10000)[max(turns)]",
            ),
        ),
        (
            "turn-list-overrun",
            "runtime-error",
            edited(
                PYTHON,
                "if second in turns:\n            down, right = (right, -down) if turns[second]",
                overrun,
            ),
        ),
    ];
    for (mistake, verdict, program) in programs {
        assert!(
            user.expect("a.py", program, "", verdict, &[])
                .is_none_or(|report| report["mistake"] == mistake),
            "{mistake}"
        );
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn crashes_show_the_users_line() {
    let user = User::new();
    user.expect(
        "my.py",
        "n = 1\nprint(n // 0)\n",
        "",
        "runtime-error",
        &["ZeroDivisionError", "my.py:2: print(n // 0)"],
    );
    user.expect(
        "my.js",
        "\nnull.x;\n",
        "",
        "runtime-error",
        &["TypeError", "my.js:2"],
    );
    let java =
        "class Main {\npublic static void main(String[] a) {\nSystem.out.println(a[1]);\n} }";
    user.expect(
        "my.java",
        java,
        "",
        "runtime-error",
        &["ArrayIndexOutOfBounds", "my.java:3"],
    );
    user.expect(
        "my.c",
        "int main() {\nvolatile int *p = 0;\nreturn *p;\n}",
        "",
        "runtime-error",
        &["SIGSEGV", "my.c:3"],
    );
    user.expect(
        "my.rs",
        "fn main() {\nNone::<u8>.unwrap();\n}",
        "",
        "runtime-error",
        &["unwrap", "my.rs:2"],
    );
    user.expect(
        "my.py",
        format!("{PYTHON}sys.exit(3)"),
        "",
        "runtime-error",
        &["exit status 3"],
    );
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn undefined_behaviour_is_found_but_leaks_do_not_count() {
    let user = User::new();
    let reads_first = edited(
        CPP,
        "head.advance();",
        "head.advance(); volatile bool early = snake[head.row][head.column];",
    );
    let report = user.expect(
        "a.cpp",
        &reads_first,
        "--cases 70 --shrink-time 10m",
        "undefined-behaviour",
        &["index 101", "a.cpp:27"],
    );
    assert!(report.is_none_or(|report| report["input"] == "100\n0\n1\n1 D\n"));
    user.expect("a.cpp", reads_first, "--cases 70 --no-sanitize", "ok", &[]);
    let empty_queue = format!(
        "#include <deque>\n{}",
        edited(
            CPP,
            "End head, tail;",
            "End head, tail; std::deque<int>().front();"
        )
    );
    user.expect(
        "a.cpp",
        empty_queue,
        "--cases 5",
        "undefined-behaviour",
        // Apple's `g++` is clang, with another library.
        &[
            if cfg!(target_vendor = "apple") {
                "empty"
            } else {
                "std::deque::front"
            },
            "a.cpp:25",
        ],
    );
    user.expect(
        "a.cpp",
        edited(CPP, "End head, tail;", "End head, tail; new int[9];"),
        "--cases 5",
        "ok",
        &["sanitizers found no"],
    );
}

#[test]
fn a_changing_answer_is_flaky() {
    let program = format!(
        "import random\n{}",
        edited(
            PYTHON,
            "apples, turns))",
            "apples, turns) + random.randrange(3))"
        )
    );
    User::new().expect("a.py", program, "", "flaky", &["different results"]);
}

#[test]
fn jobs_and_fresh_processes_change_no_finding() {
    let user = User::new();
    let program = edited(
        CPP,
        "eaten++;",
        "eaten++; if (eaten == 2 && second == 4) return 0;",
    );
    let finding = |flags| {
        let report = user.expect("a.cpp", &program, flags, "wrong-answer", &[])?;
        Some(["cases", "input", "actual", "departure"].map(|field| report[field].clone()))
    };
    let one = finding("--no-sanitize -j 1");
    assert_eq!(
        [
            finding("--no-sanitize -j 4"),
            finding("--no-sanitize --cold")
        ],
        [one.clone(), one]
    );
}

#[test]
fn a_folder_gives_a_row_for_each_file_whatever_is_wrong_with_the_others() {
    if !available("a.py") {
        return;
    }
    let user = User::new();
    user.write("group/a.py", "def (");
    user.write("group/b/right.py", PYTHON);
    user.write("group/c.py", "print(2)");
    user.write("group/README.md", "");
    let table = "group/a.py compile-error SyntaxError: invalid syntax group/b/right.py ok 9 cases group/c.py";
    user.run("test group gone.py --all --cases 9")
        .exits(2)
        .says(table)
        .says("gone.py not-run cannot read")
        .says("File \"a.py\", line 1");
    let lines = user.run("test group --all --cases 9 --json").stdout;
    assert_eq!(
        lines
            .lines()
            .filter(|line| serde_json::from_str::<Value>(line).is_ok())
            .count(),
        3
    );
}

#[test]
#[cfg(unix)]
fn any_command_can_be_tested() {
    let user = User::new();
    let solve = format!("'{}' solve", env!("CARGO_BIN_EXE_snakediff"));
    user.run(&format!("test --cases 20 -- {solve}")).exits(0);
    // Parallel runs trample on this file, which is no fault of the command.
    user.run(&format!(
        "test --cases 40 -j 4 -- sh -c \"cat > shared; {solve} shared\""
    ))
    .exits(0);
    let report = user.run("test --json -- head -n 1").exits(1).json();
    assert_eq!(report["input"], "2\n0\n1\n1 D\n");
    user.run(
        report["replay"]
            .as_str()
            .unwrap()
            .strip_prefix("snakediff")
            .unwrap(),
    )
    .exits(1);
    user.run("test -- no-such-program")
        .exits(2)
        .says("not-run")
        .says("was not found");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let user = User::new();
    for (name, variable, advice) in [
        ("a.cpp", "CXX", "g++"),
        ("a.c", "CC", "gcc"),
        ("a.java", "JAVA_HOME", "a JDK"),
        ("a.py", "PYTHON", "Python 3"),
        ("a.js", "PATH", "Node.js"),
    ] {
        user.write(name, "");
        let ran = Ran::from(
            user.command(&format!("test {name}"))
                .env(variable, "/nowhere")
                .output()
                .unwrap(),
        );
        ran.exits(2)
            .says("not-run")
            .says(&format!("install {advice}"));
    }
}

#[test]
#[cfg(unix)]
fn a_build_is_cached_by_its_content() {
    if !available("a.cpp") {
        return;
    }
    let user = User::new();
    user.write(
        "compiler",
        format!(
            "[ \"$1\" = --version ] || echo >> '{}'\nexec g++ \"$@\"",
            user.path("builds").display()
        ),
    );
    for (source, builds) in [
        ("int main() {}", 1),
        ("int main() {}", 1),
        ("int main() { }", 2),
    ] {
        user.write("a.cpp", source);
        let mut command = user.command("test a.cpp --no-sanitize");
        command
            .env("CXX", format!("sh '{}'", user.path("compiler").display()))
            .env("XDG_CACHE_HOME", user.path("cache"));
        Ran::from(command.output().unwrap())
            .exits(1)
            .says("it prints nothing");
        assert_eq!(user.read("builds").len(), builds);
    }
}

#[test]
#[ignore = "slow"]
fn a_case_just_out_of_reach_still_shrinks_to_the_smallest() {
    let report = User::new().expect(
        "a.py",
        crate::user::fault("old_marks.py"),
        "--shrink-time 5m",
        "wrong-answer",
        &[],
    );
    assert!(
        report
            .is_none_or(|report| report["input"] == "4\n0\n7\n1 D\n2 D\n3 D\n4 D\n7 D\n8 D\n9 D\n")
    );
}

#[test]
fn each_command_is_logged_on_request() {
    if available("a.py") {
        let user = User::new();
        user.write("a.py", PYTHON);
        assert_eq!(user.run("test a.py --cases 3").exits(0).stderr, "");
        let ran = user.run("test a.py --cases 3 --cold --json -v").exits(0);
        let run = regex_lite::Regex::new(r"\d\.\d{3} s, exit status 0: .*main\.py").unwrap();
        assert!(run.find_iter(&ran.stderr).count() >= 4, "{}", ran.stderr);
        assert_eq!(ran.json()["verdict"], "ok");
    }
}
