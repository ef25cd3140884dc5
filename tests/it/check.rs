//! `check`, `repro` and `shrink` on the engines and the catalogue.

use serde_json::{Value, json};

use crate::user::{NINE_LINES, User};

#[test]
fn the_engines_pass_and_the_run_says_what_it_exercised() {
    let user = User::new();
    user.run("check --cases 3000 --seed 1")
        .exits(0)
        .says("No failure in 3,000 cases")
        .says("a game of 10,000 seconds 3");
    for strategy in ["uniform", "gauntlet"] {
        user.run(&format!(
            "check --cases 2000 --seed 1 --strategy {strategy}"
        ))
        .exits(0);
    }
    let report = user
        .run("check --cases 10 --seed 18446744073709551615 --json")
        .exits(0)
        .json();
    let fields = [
        "subject", "verdict", "cases", "seed", "input", "expected", "actual", "mistake", "notes",
    ]
    .map(|name| report.get(name).cloned().unwrap());
    assert_eq!(
        Value::from(fields.to_vec()),
        json!([
            "engines",
            "ok",
            10,
            "18446744073709551615",
            null,
            null,
            null,
            null,
            []
        ])
    );
    assert!(user.run("check --time 50ms --json").exits(0).json()["cases"].as_u64() > Some(0));
    assert!(!user.path("snakediff-out").exists());
}

#[test]
#[ignore = "slow"]
fn the_covering_set_follows_the_guided_cases_unless_a_count_is_given() {
    let (user, covering) = (
        User::new(),
        snakediff::internal::Strategy::Covering
            .fixed_set()
            .unwrap()
            .len(),
    );
    assert_eq!(
        user.run("check --seed 1 --json").exits(0).json()["cases"],
        100_000 + covering
    );
    let case_number = |flags: &str| {
        user.run(&format!(
            "check --mistake turn-table-short --seed 1 --json {flags}"
        ))
        .json()["cases"]
            .clone()
    };
    assert_eq!(case_number(""), case_number("--cases 5000"));
}

#[test]
fn a_failure_is_shrunk_saved_and_replayed() {
    let user = User::new();
    user.write("snakediff-out/start-cell-free-1.in", "mine");
    let ran = user
        .run("check --mistake start-cell-free --seed 3")
        .exits(1)
        .says("Expected 4 Actual 5")
        .says("in second 4");
    assert!(ran.stdout.contains(NINE_LINES));
    assert_eq!(user.read("snakediff-out/start-cell-free-1.in"), "mine");
    assert_eq!(user.read("snakediff-out/start-cell-free-2.in"), NINE_LINES);
    assert_eq!(user.read("snakediff-out/start-cell-free-2.ans"), "4\n");
    user.run(ran.stdout.split("Replay: snakediff").last().unwrap())
        .exits(1);
    user.run("repro snakediff-out/start-cell-free-2.in")
        .exits(0);
    user.run("shrink snakediff-out/start-cell-free-2.in --mistake apple-stays")
        .exits(0);
}

#[test]
fn a_failure_is_reported_even_if_it_cannot_be_saved() {
    let user = User::new();
    user.write("file", "");
    user.run("check --mistake never-grows --out file")
        .exits(1)
        .says("could not be saved")
        .says("Expected 4");
}

#[test]
fn every_listed_mistake_is_found_alike_with_any_number_of_jobs() {
    let user = User::new();
    let listed = user.run("mistakes --json").exits(0).stdout;
    assert_eq!(listed.lines().count(), 45);
    for mistake in listed
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let check = |jobs| {
            user.run(&format!(
                "check --mistake {} --seed 2 --json -j {jobs}",
                mistake["name"]
            ))
            .exits(1)
            .json()
        };
        assert_eq!(check(1), check(3));
    }
}

#[test]
fn exhaustive_runs_count_their_games() {
    let user = User::new();
    assert_eq!(
        user.run("check --exhaustive --board 2 --depth 102 --json")
            .exits(0)
            .json()["cases"],
        1_394
    );
    user.run("check --exhaustive --board 3 --depth 12")
        .exits(0)
        .says("56,544 cases")
        .says("These are all the games");
    user.run("check --exhaustive --time 50ms")
        .exits(0)
        .says("only part of the games");
    let report = user
        .run("check --exhaustive --mistake start-cell-free --json")
        .exits(1)
        .json();
    assert_eq!(
        (&report["input"], &report["seed"]),
        (&json!(NINE_LINES), &Value::Null)
    );
}

#[test]
fn repro_goes_through_every_file() {
    let user = User::new();
    user.write("a.in", "5 0 1 4 D\n5 0 1 3 D");
    user.write("b.in", NINE_LINES);
    user.write("bad.in", "5 0 1 4 R");
    let report = user
        .run("repro a.in b.in --mistake start-cell-free --json")
        .exits(1)
        .json();
    assert_eq!(
        (&report["cases"], &report["actual"]),
        (&json!(3), &json!("5"))
    );
    user.run("repro bad.in b.in --mistake start-cell-free")
        .exits(2)
        .says("bad.in: line 1")
        .says("Failed on case 1 of b.in");
}
