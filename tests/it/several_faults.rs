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

#[test]
#[ignore = "slow"]
fn an_edit_that_mends_only_one_fault_is_not_shown() {
    // No edit mends its tail, which needs another method. Its wall is one edit from right.
    let (user, source) = (
        User::new(),
        edited(&fault("neighbour_order.py"), "max(h) > n", "max(h) >= n"),
    );
    let flags = "--fix-time 5s --shrink-time 0s";
    if let Some(report) = user.expect("a.py", source, flags, "wrong-answer", &["No fix was found"])
    {
        assert!(report["fix"].is_null() && report.get("partial_fix").is_none());
        assert_eq!(
            report["rules"][0],
            json!({"name": "right-wall", "passed": false})
        );
    }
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
        .says("--hint --solution")
        .says("FAIL going straight into the right wall");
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
    let saved = std::fs::read_dir(user.path("snakediff-out")).unwrap();
    assert!(
        saved
            .flatten()
            .all(|file| file.path().extension().unwrap() != "py")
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
