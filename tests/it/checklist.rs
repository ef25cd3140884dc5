//! The checklist of rules that a wrong program gets.

use serde_json::Value;

use crate::toolchains::available;
use crate::user::{INTERPRETER, PYTHON, User, edited, faulty};

const QUICK: &str = "--shrink-time 0s";

/// The names of the rules whose `passed` has this value.
fn rules(report: &Value, passed: impl Into<Value>) -> String {
    let (passed, all) = (passed.into(), report["rules"].as_array().unwrap());
    let names = all.iter().filter(|rule| rule["passed"] == passed);
    names
        .map(|rule| rule["name"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Mends one fault after another, and returns the rules that failed before each.
fn failed_in_turn(name: &str, cures: &[(&str, &str, &str)]) -> Option<Vec<String>> {
    let (user, mut source) = (User::new(), faulty(&format!("solver/{name}")));
    let mut lists = Vec::new();
    for (verdict, old, new) in cures {
        lists.push(rules(
            &user.expect(name, &source, QUICK, verdict, &[])?,
            false,
        ));
        source = edited(&source, old, new);
    }
    Some(lists)
}

#[test]
fn it_leads_through_three_faults() {
    let bites = "snake.stream().anyMatch(cell -> cell[0] == nx && cell[1] == ny)";
    let cures = [
        ("runtime-error", "(d - 1) % 4", "(d + 3) % 4"),
        ("wrong-answer", "snake.contains(new int[] {nx, ny})", bites),
        (
            "wrong-answer",
            "if (turns.containsKey",
            "map[nx][ny] = 0; if (turns.containsKey",
        ),
    ];
    let lists = failed_in_turn("java_three/Main.java", &cures);
    assert!(
        lists
            .as_ref()
            .is_none_or(|lists| lists == &["all-turns", "hits-body", "apple-gone"]),
        "{lists:?}"
    );
}

#[test]
fn a_late_wall_is_named_before_the_early_turn_that_hides_it() {
    let wall = "print(clock - 1)";
    let cures = [
        ("wrong-answer", "print(clock)", wall),
        ("wrong-answer", wall, wall),
    ];
    let lists = failed_in_turn("start_column_shifted.py", &cures);
    assert!(
        lists
            .as_ref()
            .is_none_or(|lists| lists == &["right-wall", "first-turns"]),
        "{lists:?}"
    );
}

#[test]
fn a_failed_rule_has_its_game_and_the_rules_that_need_it_are_not_blamed() {
    if !available("a.py") {
        return;
    }
    let user = User::new();
    user.write("a.py", faulty("explain/never_grows.py"));
    let ran = user
        .run(&format!("test a.py --seed 1 {QUICK}"))
        .exits(1)
        .portable_stdout();
    insta::assert_snapshot!(
        "a_checklist",
        &ran[ran.find("Small games").unwrap()..ran.find("Saved:").unwrap()]
    );
    user.run("repro snakediff-out/a-1-hits-body.in --solution a.py")
        .exits(1)
        .says("Expected 15");

    let report = user
        .run(&format!("test --json {QUICK} -- {} a.py", *INTERPRETER))
        .exits(1)
        .json();
    assert_eq!(rules(&report, false), "hits-body");
    assert_eq!(
        rules(&report, Value::Null),
        "apple-places hits-eaten-cell hits-tail hits-start-cell"
    );
}

#[test]
fn one_sentence_says_that_every_rule_passes_and_a_right_program_has_no_list() {
    if !available("a.py") {
        return;
    }
    let user = User::new();
    user.write(
        "a.py",
        edited(PYTHON, "return second", "return min(second, 500)"),
    );
    let ran = user
        .run(&format!("test a.py {QUICK}"))
        .exits(1)
        .says("It answers all the small games");
    assert!(!ran.stdout.contains("pass "));
    let report = user.expect("b.py", PYTHON, "--cases 9", "ok", &[]).unwrap();
    assert_eq!(report["rules"], serde_json::json!([]));
}
