//! Programs with several faults, hints, and what is printed while the search goes on.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::toolchains::available;
use crate::user::{PYTHON, User, edited, fault, faulty, line_with};

const PATIENT: &str = "--fix-time 5m --shrink-time 1s --no-sanitize";

#[track_caller]
fn is_mended(path: &str, verdict: &str, mended: &[&str]) {
    let (user, source) = (User::new(), faulty(path));
    if let Some(report) = user.expect(path, &source, PATIENT, verdict, &["A fix"]) {
        assert!(report["partial_fix"].is_null());
        let copy = user.read(report["fix"]["saved"].as_str().unwrap());
        assert!(
            mended
                .iter()
                .all(|code| copy.contains(code) && !source.contains(code)),
            "{copy}"
        );
    }
}

#[test]
fn two_values_change_together() {
    is_mended("edits/rotation.py", "wrong-answer", &["dr, dc = dc, -dr"]);
}

#[test]
#[ignore = "slow"]
fn a_hidden_global_and_a_number_left_as_text_are_mended_where_they_arise() {
    is_mended(
        "edits/shadowed_global.py",
        "wrong-answer",
        &["    global face\n    face = (face"],
    );
    is_mended(
        "edits/string_count.js",
        "runtime-error",
        &["Number(rows[fruitCount + 2])"],
    );
}

#[test]
#[ignore = "slow"]
fn faults_that_hide_each_other_are_all_mended() {
    let (start, left) = ("board[1][1] = 1;", "(d + 3) % 4");
    is_mended("several/Two.java", "runtime-error", &[start, left]);
    is_mended(
        "several/two.cpp",
        "wrong-answer",
        &[start, "board[r][c] = 2"],
    );
    is_mended("several/three.cpp", "wrong-answer", &[start, left, "r > n"]);
}

#[test]
#[ignore = "slow"]
fn a_time_stamp_of_zero_is_told_from_never() {
    is_mended(
        "edits/zero_is_never.py",
        "wrong-answer",
        &["r == 1 and c == 1"],
    );
}

/// No edit mends its tail, which needs another method. Its wall is one edit from right.
fn with_two_faults() -> String {
    edited(&fault("neighbour_order.py"), "max(h) > n", "max(h) >= n")
}

#[test]
#[ignore = "slow"]
fn a_step_removes_one_fault_and_is_not_called_a_fix() {
    let user = User::new();
    let said = [
        "One fault of several: this change mends the case above",
        "Another fault remains",
    ];
    let Some(report) = user.expect(
        "3190.py",
        with_two_faults(),
        "--fix-time 10s --shrink-time 1s",
        "wrong-answer",
        &said,
    ) else {
        return;
    };
    let step = &report["partial_fix"];
    assert!(report["fix"].is_null() && !report["notes"].to_string().contains("A fix"));
    assert_eq!(
        user.read(step["saved"].as_str().unwrap()),
        fault("neighbour_order.py")
    );
    assert_eq!(
        (&step["lines"], &step["mends_input"]),
        (&json!([8]), &json!(true))
    );
    let counts = ["mended", "failed", "cases"].map(|count| step[count].as_u64().unwrap());
    assert!(
        0 < counts[0] && counts[0] < counts[1] && counts[1] <= counts[2],
        "{step}"
    );
    user.run("test . --fix-time 10s --shrink-time 1s --html a.html")
        .exits(1)
        .says("one fault of several at line 8");
    assert!(user.read("a.html").contains("One fault of several"));
}

#[test]
#[ignore = "slow"]
fn an_edit_that_only_shifts_a_fault_is_no_step() {
    let report = User::new().expect(
        "a.py",
        fault("neighbour_order.py"),
        "--fix-time 10s --shrink-time 0s",
        "wrong-answer",
        &["No fix was found"],
    );
    assert!(report.is_none_or(|report| report["partial_fix"].is_null()));
}

#[test]
#[ignore = "slow"]
fn a_guard_that_only_keeps_a_faulty_line_from_running_is_no_step() {
    let crashes = edited(
        &fault("neighbour_order.py"),
        "if h in food: food.remove(h)",
        "if h in food:\n        food.remove(h)\n        turn[h].pop()",
    );
    let report = User::new().expect(
        "a.py",
        crashes,
        "--fix-time 10s --shrink-time 0s",
        "runtime-error",
        &["No fix was found"],
    );
    assert!(report.is_none_or(|report| report["partial_fix"].is_null()));
}

#[test]
fn a_hint_tells_the_line_and_nothing_more() {
    if !available("a.py") {
        return;
    }
    let (user, line) = (User::new(), line_with(PYTHON, "column <= size"));
    user.write(
        "a.py",
        edited(
            &edited(PYTHON, "column <= size", "column < size"),
            "row <= size",
            "row < size",
        ),
    );
    let ran = user
        .run(&format!(
            "test a.py --hint --seed 1 {PATIENT} --html a.html"
        ))
        .exits(1)
        .says(&format!("A hint: look at line {line}"))
        .says("--hint --solution");
    let json = user
        .run("repro snakediff-out/a-1.in --solution a.py --hint --json --fix-time 5m")
        .exits(1);
    assert_eq!(json.json()["fix"]["lines"], json!([line]));
    for told in [
        ran.stdout,
        json.stdout,
        user.read("a.html").replace("\\u003c", "<"),
    ] {
        assert!(
            !told.contains("<= size and 1") && !told.contains("wall-too-near"),
            "{told}"
        );
    }
    assert_eq!(
        std::fs::read_dir(user.path("snakediff-out"))
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn the_board_is_on_a_pipe_before_the_search_ends() {
    if !available("a.py") {
        return;
    }
    let user = User::new();
    user.write("a.py", fault("neighbour_order.py"));
    let mut child = user
        .command("test a.py --seed 1 --shrink-time 0s --fix-time 1h")
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let before: Vec<String> = lines
        .by_ref()
        .take_while(|line| !line.starts_with("Replay"))
        .collect();
    let is_searching = child.try_wait().unwrap().is_none();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        is_searching && before.iter().any(|line| line.contains("X fatal cell")),
        "{before:?}"
    );
}

#[test]
fn a_draft_is_not_edited() {
    let mut user = User::new();
    user.waits_for_fixes = true;
    user.expect(
        "a.py",
        "n = int(input())\nboard = [[0] * n for _ in range(n)]\n",
        "--shrink-time 0s",
        "wrong-answer",
        &["plays no game yet"],
    );
}
