//! A solver's loop: test, read, mend, replay. The programs are in `tests/faults/solver`.

use regex_lite::Regex;
use serde_json::{Value, json};

use crate::toolchains::available;
use crate::user::{NINE_LINES, PYTHON, User, edited, faulty};

const PATIENT: &str = "--fix-time 5m --shrink-time 0s";

#[track_caller]
fn report(name: &str, flags: &str, verdict: &str, notes: &[&str]) -> Option<Value> {
    User::new().expect(
        name,
        faulty(&format!("solver/{name}")),
        flags,
        verdict,
        notes,
    )
}

#[track_caller]
fn never_says(report: Option<Value>, words: &str) {
    assert!(
        report
            .as_ref()
            .is_none_or(|report| !report["notes"].to_string().contains(words)),
        "{report:?}"
    );
}

/// A user with `a.py`, if Python is there.
fn user_with(source: &str) -> Option<User> {
    let user = available("a.py").then(User::new)?;
    user.write("a.py", source);
    user.write("1.in", NINE_LINES);
    Some(user)
}

#[test]
#[ignore = "slow"]
fn debug_prints_do_not_cost_the_fix() {
    let prints = faulty("solver/prints_body.py");
    let on_stderr = edited(&prints, "list(snake))", "list(snake), file=sys.stderr)");
    for source in [prints, on_stderr, faulty("solver/flood_one.py")] {
        let mut user = User::new();
        user.waits_for_fixes = true;
        if let Some(report) = user.expect(
            "a.py",
            source,
            "--shrink-time 0s",
            "wrong-answer",
            &["A fix"],
        ) {
            assert_eq!(report["fix"]["lines"].as_array().unwrap().len(), 1);
        }
    }
}

#[test]
fn a_search_that_has_no_time_says_so_and_counts_no_edits() {
    let report = report(
        "flood_one.py",
        "--shrink-time 0s --fix-time 1ms",
        "wrong-answer",
        &["The time ran out before any edit"],
    );
    never_says(report, " 0 edits");
}

#[test]
fn mistakes_that_give_the_same_answers_are_listed_as_equals() {
    let Some(user) = user_with(&faulty("explain/never_grows.py")) else {
        return;
    };
    let ran = user
        .run("test a.py --seed 1")
        .exits(1)
        .says("Possibly: never-grows")
        .says("Possibly: never-bites");
    assert!(!ran.stdout.contains("mistake never-"));
    let report = user.run("test a.py --seed 1 --json").json();
    assert_eq!(
        [
            &report["mistake"],
            &report["departure"],
            &report["mistakes"]
        ],
        [&Value::Null, &Value::Null, &json!([])]
    );
}

#[test]
#[ignore = "slow"]
fn a_diff_can_be_applied_by_eye() {
    for name in ["moved_line_diff.py", "three_faults.py"] {
        let source = faulty(&format!("solver/{name}"));
        let Some(user) = user_with(&source) else {
            return;
        };
        let shown = user
            .run(&format!("test a.py --seed 1 {PATIENT}"))
            .exits(1)
            .stdout;
        // Follows the rows from the top: a number finds a line of the file, and a `+` puts one in after the row above.
        let (mut rest, mut result) = (source.lines().zip(1..).peekable(), Vec::new());
        for row in Regex::new(r"(?m)^ *(\d*) \| ?([-+ ]?)(.*)$")
            .unwrap()
            .captures_iter(&shown)
        {
            if let Ok(number) = row[1].parse::<usize>() {
                result.extend(
                    std::iter::from_fn(|| rest.next_if(|line| line.1 < number))
                        .map(|line| line.0.to_owned()),
                );
                assert_eq!(rest.next(), Some((&row[3], number)), "{shown}");
            }
            result.extend((&row[2] != "-").then(|| row[3].to_owned()));
        }
        result.extend(rest.map(|line| line.0.to_owned()));
        assert_eq!(
            result.join("\n") + "\n",
            user.read("snakediff-out/a-1-fixed.py"),
            "{shown}"
        );

        let hint = user
            .run(&format!("test a.py --seed 1 --hint {PATIENT}"))
            .stdout
            .replace('\n', " ");
        let lines = &Regex::new(r"look at lines? ([\d, ]+), and")
            .unwrap()
            .captures(&hint)
            .unwrap()[1];
        assert!(
            lines
                .split(", ")
                .map(|line| line.parse::<u32>().unwrap())
                .is_sorted_by(|one, next| one < next),
            "{lines}"
        );
    }
}

#[test]
fn no_sentence_goes_beyond_what_a_run_showed() {
    never_says(
        report(
            "EmptyMain.java",
            "--shrink-time 0s",
            "wrong-answer",
            &["it prints nothing"],
        ),
        "never called",
    );
    let crash = ["ReferenceError: fruitCount", "sizes_never_read.js:3"];
    let mut user = User::new();
    user.waits_for_fixes = true;
    let source = faulty("solver/sizes_never_read.js");
    never_says(
        user.expect(
            "sizes_never_read.js",
            source,
            "--shrink-time 0s --fix-time 1s",
            "runtime-error",
            &crash,
        ),
        "draft",
    );
    let advice = ["read the case from standard input"];
    never_says(
        report(
            "reads_through_missing_module.js",
            PATIENT,
            "runtime-error",
            &advice,
        ),
        "fix",
    );
}

#[test]
fn a_solution_to_the_problem_of_the_same_title_is_pointed_out() {
    if available("a.cpp") {
        let user = User::new();
        user.write("group/뱀.cpp", faulty("solver/same_name/뱀.cpp"));
        user.run("test group --shrink-time 0s --no-sanitize")
            .says("may be a solution to problem 10875");
    }
}

#[test]
fn prints_behind_a_macro_are_shown_as_the_docs_say() {
    if available("a.cpp") {
        let mut user = User::new();
        user.write("a.cpp", faulty("solver/local_debug.cpp"));
        user.write("1.in", NINE_LINES);
        let length = |user: &User| {
            user.run("repro 1.in --solution a.cpp --prints --no-sanitize")
                .stdout
                .split("--- ")
                .skip(1)
                .collect::<String>()
                .len()
        };
        let without = length(&user);
        user.variables.push(("CXX", "g++ -DLOCAL".into()));
        assert!(length(&user) > without);
    }
}

#[test]
fn a_file_in_the_wrong_place_gets_the_command_to_type() {
    let Some(user) = user_with(PYTHON) else {
        return;
    };
    user.write("group/3190.py", PYTHON);
    user.run("repro 1.in")
        .exits(0)
        .says("No solution was run")
        .says("snakediff repro 1.in --solution SOURCE");
    for (line, advice) in [
        ("repro a.py", "snakediff test a.py"),
        ("repro 1.in a.py", "repro CASE --solution a.py"),
        ("show a.py", "snakediff test a.py"),
        ("repro group", "snakediff test group"),
        ("repro 1.in --solution group", "snakediff test group"),
        ("test 1.in", "snakediff repro 1.in --solution"),
    ] {
        user.run(line).exits(2).says(advice);
    }
}

#[test]
fn each_command_leads_to_the_next() {
    let Some(user) = user_with(&edited(PYTHON, "column <= size", "column < size")) else {
        return;
    };
    user.run("test a.py --lang ko --shrink-time 0s")
        .exits(1)
        .says("a-1.in --lang ko --solution a.py");
    let shown = user
        .run("repro 1.in --solution a.py --prints --fix-time 5m")
        .exits(1)
        .stdout;
    assert!(shown.find("--- Standard output").unwrap() < shown.find("A fix").unwrap());
    user.write("a.py", PYTHON);
    user.run("repro 1.in --solution a.py --lang en")
        .exits(0)
        .says("run: snakediff test a.py --lang en");
}

#[test]
fn a_pass_gives_its_time_and_memory_beside_the_limits() {
    let Some(user) = user_with(&format!("kept = b'x' * (150 << 20)\n{PYTHON}")) else {
        return;
    };
    let shown = user
        .run("repro 1.in --solution a.py")
        .exits(0)
        .says("of CPU time (limit 5 s)")
        .stdout;
    let memory = &Regex::new(r"Peak memory: +(\d+) MB \(limit 288 MB\)")
        .unwrap()
        .captures(&shown)
        .unwrap()[1];
    assert!((150..200).contains(&memory.parse().unwrap()), "{shown}");
}

#[test]
fn the_help_puts_the_solvers_flags_before_the_fuzzers() {
    for command in ["repro", "show"] {
        let help = User::new().run(&format!("{command} -h")).exits(0).stdout;
        let places = [
            "--solution <",
            "--time-limit",
            "For a fuzzer's files:",
            "--bytes",
            "--target",
        ]
        .map(|words| help.find(words).unwrap());
        assert!(places.is_sorted(), "{help}");
    }
}
