//! What is said about the cause: the line of a crash, the name, the condition.

use serde_json::{Value, json};

use crate::toolchains::available;
use crate::user::{NINE_LINES, PYTHON, User, edited, fault};

/// The report on one of `tests/faults/solutions`.
#[track_caller]
fn explained(name: &str, verdict: &str, notes: &[&str]) -> Option<Value> {
    User::new().expect(name, fault(name), "", verdict, notes)
}

#[test]
#[ignore = "slow"]
fn mistakes_that_look_alike_are_both_named_unless_the_fix_rules_one_out() {
    explained(
        "list_or_tuple.py",
        "wrong-answer",
        &["Possibly: never-grows", "Possibly: never-bites"],
    );
    let name = "unstripped_letter.py";
    for (flags, names) in [
        ("", json!(null)),
        ("--fix-time 9m", json!("always-turns-left")),
    ] {
        let report = User::new().expect(
            name,
            fault(name),
            flags,
            "wrong-answer",
            &["never recognises D"],
        );
        assert!(report.is_none_or(|report| report["mistake"] == names));
    }
}

#[test]
fn variants_and_pairs_are_named_and_lookalikes_are_not() {
    for (name, verdict, mistakes) in [
        (
            "neighbour_order.py",
            "wrong-answer",
            json!(["tail-by-neighbour"]),
        ),
        (
            "two_faults.py",
            "wrong-answer",
            json!(["apple-stays", "tail-moves-first"]),
        ),
        ("table_of_1000.py", "runtime-error", json!([])),
    ] {
        if let Some(report) = explained(name, verdict, &[]) {
            assert_eq!(report["mistakes"], mistakes, "{name}");
        }
    }
}

#[test]
fn an_unnamed_fault_gets_a_measured_condition_and_no_departure() {
    let report = explained(
        "apple_skips_turn.py",
        "wrong-answer",
        &["games with a turn on an apple, and in none of"],
    );
    assert!(report.is_none_or(|report| report["departure"].is_null()));
}

#[test]
fn the_departure_is_that_of_the_named_mistake() {
    for (mistake, second, part) in [
        ("start-cell-free", 4, "end"),
        ("never-grows", 1, "length"),
        ("left-right-swapped", 2, "head"),
        ("tail-follows-heading", 2, "body"),
        ("one-second-too-many", 4, "clock"),
        ("turn-list-overrun", 3, "end"),
    ] {
        let case = if part == "body" {
            "3 1 1 2 4 1 D 2 L 3 L 4 L"
        } else {
            NINE_LINES
        };
        let report = User::new()
            .pipe(&format!("repro - --json --mistake {mistake}"), case)
            .json();
        assert_eq!(
            report["departure"],
            json!({"second": second, "part": part}),
            "{mistake}"
        );
    }
}

#[test]
fn a_crash_keeps_its_line_and_has_a_board_only_if_a_game_was_played() {
    if available("a.py") {
        let user = User::new();
        user.write("1.in", "2 0 1 1 D");
        user.write(
            "a.py",
            edited(
                PYTHON,
                "occupied[row][column] = True\n        body",
                "1 / (size - 2)\n        body",
            ),
        );
        user.run("repro 1.in --solution a.py")
            .exits(1)
            .says("1 / (size - 2)")
            .says("the true game, second");
        user.write(
            "a.py",
            edited(
                PYTHON,
                "play(size, apples, turns))",
                "play(size, aples, turns))",
            ),
        );
        assert!(
            !user
                .run("repro 1.in --solution a.py")
                .exits(1)
                .says("NameError")
                .stdout
                .contains("true game")
        );
    }
}

#[test]
fn whole_reports() {
    let user = User::new();
    insta::assert_snapshot!(
        "a_mistake",
        user.run("check --mistake eaten-cell-free --seed 1")
            .exits(1)
            .portable_stdout()
    );
    if !available("a.py") {
        return;
    }
    user.write(
        "a.py",
        edited(
            PYTHON,
            "occupied[tail_row][tail_column]",
            "occupied[tail_column][tail_row]",
        ),
    );
    user.write("case.in", "3 0 4 2 D 3 D 4 D 9 L");
    insta::assert_snapshot!(
        "an_early_stop",
        user.run("repro case.in --solution a.py").exits(1).stdout
    );
}

#[test]
fn the_programs_own_prints_can_be_shown() {
    if available("a.py") {
        let user = User::new();
        user.write(
            "a.py",
            format!(
                "import sys\nprint(' a\\tb\\n')\nprint('\\x1b[2Jworry', file=sys.stderr)\n{PYTHON}"
            ),
        );
        user.write("1.in", NINE_LINES);
        let shown = user
            .run("repro 1.in --solution a.py --prints")
            .exits(1)
            .stdout;
        assert!(
            shown.ends_with(
                "output, case 1 of 1.in\n a\tb\n\n4\n--- Standard error, case 1 of 1.in\nworry\n"
            ),
            "{shown}"
        );
    }
}
