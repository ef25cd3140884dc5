//! A study group's folder: solutions among other programs, and its own tests.

use serde_json::{Value, json};

use crate::toolchains::available;
use crate::user::{NINE_LINES, PYTHON, User, edited};

#[test]
fn only_snake_solutions_are_run_and_the_table_comes_last() {
    if !available("a.py") {
        return;
    }
    let user = User::new();
    let trap = format!("open({:?}, 'w')", user.path("was-run"));
    for other in [
        "update_readme.py",
        "boj/13190.py",
        "boj/뱀과 사다리 게임.py",
        "venv/3190.py",
        "env2/3190.py",
        "build/3190.py",
    ] {
        user.write(&format!("group/{other}"), &trap);
    }
    user.write("group/env2/pyvenv.cfg", "");
    user.write("group/.gitignore", "build/\n");
    user.write("group/week 1/kim/main.py", PYTHON);
    user.write(
        "group/week 1/lee/main.py",
        edited(PYTHON, "apples.remove(head)", "pass"),
    );
    user.write("group/week 1/lee/뱀.py", "def (");
    user.write("group/3190.ipynb", "{}");
    user.write("tests/1.in", "5 0 1 4 D");
    user.write("tests/2.in", "2 2 1 2 2 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D");
    let ran = user
        .run("test group --tests tests --cases 9 --seed 1")
        .exits(2)
        .says("It fails tests");
    assert!(!user.path("was-run").exists());
    insta::assert_snapshot!(
        "a_folder",
        ran.portable_stdout().rsplit("-----\n").next().unwrap()
    );
    assert_eq!(ran.stdout.matches("A pass is no proof").count(), 1);
    assert!(user.path("snakediff-out/week 1/lee/main-1.in").exists());

    let lines = user
        .run("test group --tests tests --cases 9 --json")
        .says("not a whole notebook")
        .stdout;
    let scores: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["tests"].take())
        .collect();
    assert_eq!(
        scores,
        [
            Value::Null,
            json!({"passed": 2, "total": 2, "failed": []}),
            json!({"passed": 1, "total": 2, "failed": [std::path::Path::new("tests").join("2.in")]}),
            Value::Null
        ]
    );
    user.run("test group/boj")
        .exits(2)
        .says("No Snake solution")
        .says("--all");
    user.run("test group/boj --all --cases 1 --shrink-time 0s")
        .exits(1);
    assert!(user.path("was-run").exists());
}

#[test]
fn only_the_leaders_tests_can_be_run_and_a_shared_note_is_printed_once() {
    if !available("a.py") {
        return;
    }
    let mut user = User::new();
    user.waits_for_fixes = true;
    for member in ["kim", "lee"] {
        user.write(
            &format!("group/{member}/3190.py"),
            edited(PYTHON, "apples.remove(head)", "pass"),
        );
    }
    user.write("tests/1.in", "5 0 1 4 D");
    let ran = user
        .run("test group --tests tests --only-tests")
        .exits(0)
        .says("For every solution: It passes 1 of your 1 test.");
    assert_eq!(ran.stdout.matches("It passes").count(), 1);

    user.write(
        "tests/2.in",
        "2 2 1 2 2 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D\n".repeat(7),
    );
    let report = user
        .run("test group/kim --tests tests --only-tests --json")
        .exits(1)
        .json();
    assert_eq!(report["tests"]["failed"].as_array().unwrap().len(), 7);
    assert_eq!(
        [&report["fix"], &report["rules"], &report["cases"]],
        [&Value::Null, &json!([]), &json!(1)]
    );
}

#[test]
#[cfg(unix)]
fn a_solution_behind_a_link_is_named_and_not_run() {
    let user = User::new();
    user.write("elsewhere/3190.py", PYTHON);
    user.write("group/README.md", "");
    std::os::unix::fs::symlink("../elsewhere", user.path("group/link")).unwrap();
    std::os::unix::fs::symlink("..", user.path("group/loop")).unwrap();
    user.run("test group")
        .exits(2)
        .says("group/link/3190.py lies behind a link");
}

#[test]
fn an_audit_names_the_gaps_and_closes_them() {
    let user = User::new();
    user.write("tests/1.in", NINE_LINES);
    user.run("audit tests")
        .exits(1)
        .says("apple-stays leaves an eaten apple")
        .says("the left wall")
        .says("N = 100");
    let audit = user.run("audit tests --json --out tests").exits(1).json();
    let survivors = audit["survivors"].as_array().unwrap();
    assert!(
        survivors.contains(&json!("apple-stays")) && !survivors.contains(&json!("start-cell-free"))
    );
    assert!(
        (1..=20).contains(&audit["written"].as_array().unwrap().len()),
        "{audit}"
    );
    let audit = user.run("audit tests --json").exits(0).json();
    assert_eq!(
        [
            &audit["survivors"],
            &audit["missing_endings"],
            &audit["missing_limits"]
        ],
        [&json!([]); 3]
    );
    assert_eq!(user.run("validate tests").exits(0).stderr, "");
}

#[test]
fn a_stored_answer_is_a_claim_and_never_a_case() {
    let user = User::new();
    let pairs = crate::user::repository("tests/faults/pairs");
    let ran = crate::user::Ran::from(user.command("repro").arg(&pairs).output().unwrap());
    let ran = ran
        .exits(0)
        .says("1.out: the stored answer is 99, but the right answer is 9")
        .says("2 cases of 2 files");
    assert_eq!(
        (
            ran.stderr.lines().count(),
            ran.stdout.matches("ok: ").count()
        ),
        (1, 1)
    );

    user.write("in/a.txt", NINE_LINES);
    user.write("out/a.txt", "5\r\n");
    user.write("in/b.txt", NINE_LINES.trim_end());
    user.run("validate in/a.txt in/b.txt out/a.txt")
        .exits(2)
        .says("1 of 2 files valid")
        .says("stored answer is 5")
        .says("b.txt: line 9");
    user.run("solve out/a.txt")
        .exits(2)
        .says("holds the answer for");
}
