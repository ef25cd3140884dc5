//! The search for a fix: what it finds, what it saves, and what it leaves alone.

use std::fs;

use serde_json::{Value, json};

use crate::toolchains::available;
use crate::user::{CPP, JAVA, JAVASCRIPT, NINE_LINES, PYTHON, User, edited, line_with, repository};

/// The search ends with its first fix, so a busy machine only needs to be waited for.
const PATIENT: &str = "--fix-time 5m --shrink-time 1s";

/// The text of the fixed copy, which must itself pass.
#[track_caller]
fn fixed(name: &str, source: &str) -> Option<String> {
    if !available(name) {
        return None;
    }
    let user = User::new();
    user.write(name, source);
    let report = user
        .run(&format!(
            "test {name} --json --seed 1 --no-sanitize {PATIENT}"
        ))
        .exits(1)
        .json();
    let saved = report["fix"]["saved"]
        .as_str()
        .unwrap_or_else(|| panic!("{report:#}"));
    user.run(&format!("test {saved} --seed 2 --cases 500 --no-sanitize"))
        .exits(0);
    assert_eq!(user.read(name), source, "the user's file was changed");
    Some(user.read(saved))
}

#[track_caller]
fn is_undone(name: &str, right: &str, slips: &[(&str, &str)]) {
    let wrong = slips
        .iter()
        .fold(right.to_owned(), |text, (old, new)| edited(&text, old, new));
    if let Some(copy) = fixed(name, &wrong) {
        assert_eq!(copy, right);
    }
}

#[test]
fn a_slip_is_undone() {
    is_undone("a.js", JAVASCRIPT, &[("<= length", "< length")]);
    is_undone(
        "a.cpp",
        CPP,
        &[("head.column > size", "head.column >= size")],
    );
}

#[test]
#[ignore = "slow"]
fn slips_of_other_kinds_are_undone() {
    is_undone("Main.java", JAVA, &[("{1, 0}, {0, -1}", "{1, 0}, {0, 1}")]);
    is_undone("a.py", PYTHON, &[("row += down", "row += right")]);
    is_undone(
        "a.py",
        PYTHON,
        &[("[tail_row][tail_column]", "[tail_column][tail_row]")],
    );
    is_undone(
        "a.js",
        JAVASCRIPT,
        &[("    apples[row][column] = false;\n", "")],
    );
}

#[test]
#[ignore = "slow"]
fn a_wrong_word_is_changed_and_not_made_up_for_by_more_code() {
    let from_zero = fs::read_to_string(repository("tests/faults/explain/never_grows.py")).unwrap();
    let right = edited(&from_zero, "!= 3:", "!= 1:");
    is_undone("a.py", &right, &[("ny >= n", "ny > n")]);
    is_undone("a.py", &right, &[("nx >= n", "ny >= n")]);
}

#[test]
#[ignore = "slow"]
fn a_limit_in_quotes_is_raised() {
    is_undone(
        "a.py",
        &edited(PYTHON, "return second", "return min(second, int('10001'))"),
        &[("'10001'", "'500'")],
    );
}

#[test]
#[ignore = "slow"]
fn two_slips_that_each_spoil_every_game_are_undone() {
    let right = PYTHON.replace("tail_", "next_");
    let slips = [
        ("next_row, next_column =", "next_row, next_row ="),
        ("second += 1", "second += 2"),
    ];
    is_undone("a.py", &right, &slips);
}

#[test]
#[ignore = "slow"]
fn two_slips_are_undone_one_after_the_other() {
    is_undone(
        "a.py",
        PYTHON,
        &[
            ("column <= size", "column < size"),
            ("(right, -down)", "(right, down)"),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn the_fix_is_at_the_real_fault() {
    for (file, repaired) in [
        ("reference/flawed/Main.java", "grid[1][1] = SNAKE;"),
        ("reference/flawed/tail_replay.cpp", "[1][1] = true;"),
        (
            "tests/faults/explain/FallsThrough.java",
            "col--;\n                break;",
        ),
        (
            "tests/faults/explain/OneDigit.java",
            "new Turn(Integer.parseInt(s[0]),",
        ),
        ("tests/faults/explain/backstep.py", "return second\n"),
        ("tests/faults/explain/comment.py", "column <= size"),
        ("tests/faults/explain/never_grows.py", "board[nx][ny] != 1:"),
        ("tests/faults/explain/result_dropped.py", "d = turn(d, plan"),
        (
            "tests/faults/explain/shifts_forwards.c",
            "for (int i = len - 1; i >= 1; i--)",
        ),
        (
            "tests/faults/explain/slots.py",
            "ways[(ways.index(s.way) + (1 if",
        ),
        ("tests/faults/explain/turn_table.py", "{'R': 'U', 'U': 'L',"),
    ] {
        let source = fs::read_to_string(repository(file)).unwrap();
        if let Some(copy) = fixed(file.rsplit('/').next().unwrap(), &source) {
            assert!(
                copy.contains(repaired) && !source.contains(repaired),
                "{copy}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn undefined_behaviour_gets_a_fix_that_the_sanitizers_pass() {
    let source = fs::read_to_string(repository("tests/faults/solutions/empty_front.cpp")).unwrap();
    if crate::toolchains::builds("g++ -fsanitize=address")
        && let Some(report) =
            User::new().expect("a.cpp", source, PATIENT, "undefined-behaviour", &[])
    {
        let diff = report["fix"]["diff"].as_str().unwrap();
        assert!(
            diff.contains("!turns.empty() && turns.front().first == second"),
            "{diff}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn an_array_that_only_valgrind_objects_to_is_initialised() {
    let source = edited(
        CPP,
        "End head, tail;",
        "End head, tail;\n    int moved[10002];",
    );
    let source = edited(
        &source,
        "head.advance();",
        "head.advance();\n        if (moved[second] == 77777) puts(\"\");",
    );
    if crate::toolchains::installed("valgrind")
        && let Some(report) =
            User::new().expect("a.cpp", source, PATIENT, "undefined-behaviour", &[])
    {
        assert!(
            report["fix"]["diff"]
                .as_str()
                .unwrap()
                .contains("+    int moved[10002] = {0};"),
            "{report:#}"
        );
    }
}

fn near_wall() -> String {
    edited(PYTHON, "column <= size", "column < size")
}

#[test]
fn the_copy_keeps_the_files_encoding_and_line_endings() {
    let saved = |text: &str| {
        let text = format!("# 뱀의 머리를 먼저 옮기고, 사과가 없으면 꼬리를 지운다\n{text}")
            .replace('\n', "\r\n");
        encoding_rs::EUC_KR.encode(&text).0.into_owned()
    };
    let user = User::new();
    if let Some(report) = user.expect(
        "뱀 1.py",
        saved(&near_wall()),
        PATIENT,
        "wrong-answer",
        &["A fix"],
    ) {
        let fix = &report["fix"];
        assert_eq!(
            fs::read(user.path(fix["saved"].as_str().unwrap())).unwrap(),
            saved(PYTHON)
        );
        assert_eq!(
            fix["lines"],
            json!([line_with(PYTHON, "column <= size") + 1])
        );
        assert!(
            fix["cases"].as_u64() > Some(100)
                && fix["diff"].as_str().unwrap().starts_with("--- 뱀 1.py")
        );
    }
}

#[test]
#[ignore = "slow"]
fn repro_and_a_folders_table_show_the_fix() {
    if available("a.py") {
        let (user, line) = (User::new(), line_with(PYTHON, "column <= size"));
        user.write("group/3190.py", near_wall());
        user.write("1.in", NINE_LINES);
        user.write("snakediff-out/3190-1-fixed.py", "mine");
        let ran = user
            .run("repro 1.in --solution group/3190.py --fix-time 5m")
            .exits(1);
        assert!(ran.stdout.find("Expected") < ran.stdout.find("A fix"));
        ran.says(&format!(
            "{line} | - if not (1 <= row <= size and 1 <= column < size) or occupied[row][column]: | + if not (1 <= row <= size and 1 <= column <= size)"
        ))
        .says("3190-2-fixed.py");
        assert_eq!(user.read("snakediff-out/3190-1-fixed.py"), "mine");
        user.run(&format!("test group {PATIENT}"))
            .exits(1)
            .says(&format!("fix at line {line};"));
    }
}

#[test]
fn without_a_fix_one_sentence_says_why() {
    let user = User::new();
    let has_none =
        |report: Option<Value>| assert!(report.is_none_or(|report| report["fix"].is_null()));
    has_none(user.expect(
        "a.py",
        "print(len(input()))",
        PATIENT,
        "wrong-answer",
        &["No fix was found among the"],
    ));
    has_none(user.expect("a.py", near_wall(), "--fix-time 0s", "wrong-answer", &[]));
}

#[test]
#[cfg(unix)]
fn a_program_that_can_start_another_gets_its_fix() {
    let user = User::new();
    user.write("precious", "");
    let asleep = format!(
        "import os\nif 1 > 1:\n    os.system('rm {:?}')\n{}",
        user.path("precious"),
        near_wall()
    );
    user.expect("a.py", asleep, PATIENT, "wrong-answer", &["A fix"]);
    assert!(user.path("precious").exists());
}

#[test]
#[ignore = "slow"]
fn ordinary_code_gets_its_fix_by_default() {
    for (name, repaired) in [
        ("tuple_get.cpp", "c > n"),
        ("BooleanTrue.java", "c > n"),
        ("node_process.js", "c > n"),
        ("maxint.py", "sys.maxsize"),
        ("module.mjs", "c > n"),
        ("asserts.js", "c > n"),
        ("in_a_thread.py", "c > n - 1 or"),
    ] {
        let mut user = User::new();
        user.waits_for_fixes = true;
        let source = crate::user::faulty(&format!("ordinary/{name}"));
        let verdict = if name == "maxint.py" {
            "runtime-error"
        } else {
            "wrong-answer"
        };
        if let Some(report) = user.expect(
            name,
            &source,
            "--shrink-time 0s --no-sanitize",
            verdict,
            &["A fix"],
        ) {
            let copy = user.read(report["fix"]["saved"].as_str().unwrap());
            assert!(
                copy.contains(repaired) && !source.contains(repaired),
                "{copy}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_answers_as_it_exits_is_edited_in_fresh_processes() {
    let late = edited(
        PYTHON,
        "print(",
        "import atexit\n    atexit.register(print, ",
    );
    is_undone("a.py", &late, &[("column <= size", "column < size")]);
}
