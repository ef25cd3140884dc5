//! What is said about the cause: the second, the variable, the line, the name, the condition.

use serde_json::{Value, json};

use crate::toolchains::{available, installed};
use crate::user::{CPP, JAVA, NINE_LINES, PYTHON, User, edited, fault, line_with};

/// The report on one of `tests/faults/solutions`.
#[track_caller]
fn explained(name: &str, verdict: &str, notes: &[&str]) -> Option<Value> {
    User::new().expect(name, fault(name), "", verdict, notes)
}

#[test]
fn the_watched_state_decides_between_mistakes_that_look_alike() {
    let names = |report: Value| report["mistakes"].clone();
    let report = explained("list_or_tuple.py", "wrong-answer", &["`q` agrees with the true game"]);
    assert!(report.is_none_or(|report| names(report) == json!(["never-bites"])));
    let report = explained("unstripped_letter.py", "wrong-answer", &["never recognises D"]);
    assert!(report.is_none_or(|report| names(report) == json!(["always-turns-left"])));

    let user = User::new();
    let unwatched = user.expect(
        "a.py",
        fault("list_or_tuple.py"),
        "--no-watch",
        "wrong-answer",
        &["Mistake: never-grows", "Or: never-bites"],
    );
    assert!(unwatched.is_none_or(|report| report["departure"].is_null()));
    let fasting = user.expect(
        "a.py",
        edited(PYTHON, "if head in apples:", "if [head] == apples:"),
        "",
        "wrong-answer",
        &[],
    );
    assert!(
        fasting.is_none_or(|report| !report["notes"].to_string().contains("never-bites")
            && report["mistake"] == "never-grows")
    );
}

#[test]
fn variants_and_pairs_are_named_and_lookalikes_are_not() {
    for (name, verdict, mistakes) in [
        ("neighbour_order.py", "wrong-answer", json!(["tail-by-neighbour"])),
        ("two_faults.py", "wrong-answer", json!(["apple-stays", "tail-moves-first"])),
        ("table_of_1000.py", "runtime-error", json!([])),
    ] {
        if let Some(report) = explained(name, verdict, &[]) {
            assert_eq!(report["mistakes"], mistakes, "{name}");
        }
    }
}

#[test]
fn an_unnamed_fault_gets_a_departure_and_a_measured_condition() {
    if let Some(report) =
        explained("shared_rows.js", "wrong-answer", &["Before the first move `board` has an apple on"])
    {
        assert_eq!(
            report["departure"],
            json!({"second": 0, "part": "apples", "variable": "board", "line": 5})
        );
    }
    let notes = ["games with a turn on an apple, and in none of", "In second 2 the head must move to"];
    if let Some(report) = explained("apple_skips_turn.py", "wrong-answer", &notes) {
        // No line changed `d` in that second, so none is blamed.
        assert_eq!(
            report["departure"],
            json!({"second": 1, "part": "heading", "variable": "d", "line": null})
        );
    }
}

/// The departure of `source` on `case`: second, part, variable, and a piece of the line that it names.
#[track_caller]
fn departs(name: &str, source: &str, case: &str, expected: (u32, &str, Option<&str>, Option<&str>)) {
    if !available(name) || name.ends_with(".cpp") && !installed("gdb") {
        return;
    }
    let user = User::new();
    user.write(name, source);
    user.write("case.in", case);
    let report = user.run(&format!("repro case.in --json --no-sanitize --solution {name}")).exits(1).json();
    let (second, part, variable, line) = expected;
    let line = line.map(|text| line_with(source, text));
    assert_eq!(
        report["departure"],
        json!({"second": second, "part": part, "variable": variable, "line": line}),
        "{report:#}"
    );
}

/// The snake grows to four cells, and then runs in a ring that is just too small.
const RING: &str = "5 3 1 2 1 3 1 4 3 4 D 5 D 6 D";

#[test]
fn a_wrong_value_is_traced_to_the_line_that_wrote_it() {
    let hidden = edited(PYTHON, "apples.remove(head)", "occupied[row][column] = False");
    let case = "4 3 1 2 1 3 2 3 3 2 D 3 D 4 D";
    departs("a.py", &hidden, case, (1, "body", Some("occupied"), Some("[row][column] = False")));
    let short = edited(CPP, "apple[head.row][head.column] = false;", "snake[head.row][head.column] = false;");
    departs(
        "a.cpp",
        &short,
        "4 3 1 2 1 3 2 3 3 2 D 3 D 4 D",
        (1, "body", Some("snake"), Some("snake[head.row][head.column] = false")),
    );
    let stride = edited(JAVA, "{1, 0}, {0, -1}", "{1, 0}, {0, -2}");
    departs("Main.java", &stride, "5 0 2 3 D 4 D", (5, "head", Some("row, column"), Some("int row = neck")));
    departs(
        "a.py",
        &edited(PYTHON, "if second in turns:", "if second in turns and (second := second + 1):")
            .replace("turns[second]", "turns[second - 1]"),
        "5 0 1 2 D",
        (2, "clock", Some("second"), Some("if second in turns")),
    );
}

#[test]
fn a_change_that_is_left_out_names_no_line() {
    let unmarked = edited(JAVA, "grid[1][1] = SNAKE;", "");
    departs("Main.java", &unmarked, NINE_LINES, (0, "body", Some("grid"), None));
    // This line clears a cell that is clear already, so it is not seen to change anything.
    let swapped = edited(PYTHON, "occupied[tail_row][tail_column]", "occupied[tail_column][tail_row]");
    departs("a.py", &swapped, "3 0 4 2 D 3 D 4 D 9 L", (2, "body", Some("occupied"), None));
    let stays = edited(PYTHON, "apples.remove(head)", "pass");
    departs("a.py", &stays, "2 2 1 2 2 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D", (1, "apples", Some("apples"), None));
    let javascript = edited(&fault("relative_stdin.js"), "if (turns[t])", "if (turns[t] && t < 6)");
    departs("a.js", &javascript, "9 0 1 6 D", (6, "heading", Some("d"), None));
}

#[test]
fn a_right_state_with_a_wrong_end_is_told_where_it_stopped_or_went_on() {
    departs(
        "a.py",
        &edited(PYTHON, "while True:", "while second < 9:"),
        "9 0 1 4 D",
        (9, "end", None, Some("while second")),
    );
    departs(
        "a.cpp",
        &edited(CPP, "head.column > size", "head.column >= size"),
        "5 0 1 9 D",
        (4, "end", None, Some("head.column >= size")),
    );
    departs("a.py", &fault("list_or_tuple.py"), RING, (7, "end", Some("x, y"), None));
}

/// It turns one second early, and prints two too many.
fn hasty(source: &str) -> String {
    let turn = "        if second in turns:\n            down, right = (right, -down) if turns[second] == \"D\" else (-right, down)\n";
    let early =
        edited(&edited(source, turn, ""), "        row += down\n", &format!("{turn}        row += down\n"));
    edited(&early, "return second", "return second + 2")
}

#[test]
fn a_head_is_followed_though_its_first_move_is_wrong() {
    departs("a.py", &hasty(PYTHON), "2 0 1 1 L", (0, "heading", Some("down, right"), Some("(right, -down)")));
    // It passes (1, 2) later, which is not where its game begins.
    departs(
        "a.py",
        &hasty(PYTHON),
        "4 0 3 1 D 2 L 3 L",
        (0, "heading", Some("down, right"), Some("(right, -down)")),
    );
}

#[test]
fn the_counter_of_a_printing_loop_is_not_taken_for_a_column() {
    let renamed = hasty(PYTHON).replace("row", "y").replace("column", "x");
    let printing = "    for i in range(1, size + 1):\n        print(occupied[i])\n    while True:";
    let source = edited(&renamed, "    while True:", printing);
    departs("a.py", &source, "2 0 1 1 L", (0, "heading", Some("down, right"), Some("(right, -down)")));
}

#[test]
fn a_head_that_stays_on_its_cell_is_seen_to_stop() {
    let from_the_tail = "row = body[0][0] + down\n        column = body[0][1] + right";
    let source = edited(PYTHON, "row += down\n        column += right", from_the_tail);
    departs("a.py", &source, "4 1 1 2 1 9 D", (2, "end", None, Some("return second")));
}

/// For a program that is watched, and of whose head nothing can be shown.
#[track_caller]
fn has_no_head(source: &str) {
    let report = User::new().expect("a.py", source, "", "wrong-answer", &["were watched, but no two"]);
    assert!(report.is_none_or(|report| report["departure"].is_null()));
}

#[test]
fn a_crash_that_watching_hides_gets_no_departure() {
    let source = edited(PYTHON, "    second = 0", "    second = 0; assert sys.gettrace()");
    if let Some(report) =
        User::new().expect("a.py", source, "", "runtime-error", &["did something else while it was watched"])
    {
        assert_eq!(report["departure"], Value::Null, "{report:#}");
    }
}

#[test]
fn a_heading_kept_in_two_numbers_is_named_by_both() {
    let turn = "(right, -down) if turns[second] == \"D\" else (-right, down)";
    let source = edited(PYTHON, turn, "right, down");
    departs(
        "a.py",
        &source,
        "2 0 1 1 L",
        (1, "heading", Some("down, right"), Some("down, right = right, down")),
    );
}

#[test]
fn a_head_that_never_gets_past_its_first_cell_is_no_head() {
    has_no_head(&edited(PYTHON, "column += right", "column = 1 + right"));
}

#[test]
fn a_snake_that_sets_out_downwards_is_not_said_to_swap_its_turns() {
    has_no_head(&edited(PYTHON, "down, right = 0, 1", "down, right = 1, 0"));
    let swapped = edited(PYTHON, "== \"D\"", "== \"L\"");
    departs("a.py", &swapped, "2 0 1 1 L", (1, "heading", Some("down, right"), Some("== \"L\"")));
}

#[test]
fn a_grid_that_gets_no_marks_is_not_taken_for_a_headless_snake() {
    let unmarked = edited(PYTHON, "        occupied[row][column] = True\n        body", "        body");
    departs("a.py", &unmarked, RING, (7, "end", Some("row, column"), None));
}

#[test]
fn a_return_below_the_loop_is_not_what_ends_it() {
    let source = "#include <cstdio>
int main() {
    int n, k, l, at, r = 1, c = 1, dr = 0, dc = 1, second = 0;
    static char turn[10001];
    scanf(\"%d %d\", &n, &k);
    while (k--) scanf(\"%d %d\", &at, &at);
    for (scanf(\"%d\", &l); l--; scanf(\" %c\", turn + at)) scanf(\"%d\", &at);
    while (true) {
        second++;
        r += dr, c += dc;
        if (r < 1 || c < 1 || r >= n || c > n)
            break;
        if (turn[second] == 'D') at = dr, dr = dc, dc = -at;
        if (turn[second] == 'L') at = dr, dr = -dc, dc = at;
    }
    printf(\"%d\", second);
    return 0;
}";
    departs("a.cpp", source, "3 0 1 1 D", (3, "end", None, Some("r >= n")));
}

#[test]
fn two_numbers_that_move_for_different_reasons_are_no_head() {
    let source = edited(PYTHON, "row += down", "row += right").replace("tail_row", "tx").replace("row", "nx");
    has_no_head(&source.replace("column", "ny"));
}

#[test]
fn the_time_of_the_last_turn_is_not_taken_for_the_heading() {
    let listed = edited(
        PYTHON,
        "    second = 0\n",
        "    second, turns = 0, [[at, side] for at, side in turns.items()]\n",
    );
    let popped = "if turns and second == turns[0][0]:\n            side = turns.pop()[1]";
    let source = edited(&edited(&listed, "if second in turns:", popped), "turns[second]", "side");
    departs("a.py", &source, "2 0 2 1 D 2 L", (1, "heading", Some("down, right"), Some("(right, -down)")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_debugger_is_a_note() {
    if available("a.cpp") {
        let user = User::new();
        for tool in ["g++", "as", "ld"] {
            user.script(
                &format!("bin/{tool}"),
                &format!("exec {} \"$@\"", which::which(tool).unwrap().display()),
            );
        }
        user.write("a.cpp", edited(CPP, "snake[1][1] = true;", ""));
        let ran = crate::user::Ran::from(
            user.command("test a.cpp").env("PATH", user.path("bin")).output().unwrap(),
        );
        ran.exits(1)
            .says("Mistake: start-cell-free")
            .says("could have shown the second and the line")
            .says("install gdb");
    }
}

#[test]
fn whole_reports() {
    let user = User::new();
    insta::assert_snapshot!(
        "a_mistake",
        user.run("check --mistake eaten-cell-free --seed 1").exits(1).portable_stdout()
    );
    if !available("a.py") {
        return;
    }
    user.write("a.py", edited(PYTHON, "occupied[tail_row][tail_column]", "occupied[tail_column][tail_row]"));
    user.write("case.in", "3 0 4 2 D 3 D 4 D 9 L");
    insta::assert_snapshot!("a_departure", user.run("repro case.in --solution a.py").exits(1).stdout);
    insta::assert_snapshot!(
        "an_early_stop",
        user.run("repro case.in --solution a.py --no-watch").exits(1).stdout
    );
    insta::assert_snapshot!("both_games", user.run("show case.in --trace --solution a.py").exits(0).stdout);
}

#[test]
fn the_programs_own_prints_can_be_shown() {
    if available("a.py") {
        let user = User::new();
        user.write(
            "a.py",
            format!("import sys\nprint(' a\\tb\\n')\nprint('\\x1b[2Jworry', file=sys.stderr)\n{PYTHON}"),
        );
        user.write("1.in", NINE_LINES);
        let shown = user.run("repro 1.in --solution a.py --prints").exits(1).stdout;
        assert!(
            shown
                .ends_with("output, case 1 of 1.in\n a\tb\n\n4\n--- Standard error, case 1 of 1.in\nworry\n"),
            "{shown}"
        );
    }
}
