//! `solve`, `validate` and `gen`.

use std::fs;
use std::io::Read;

use crate::user::{NINE_LINES, Ran, User, repository};

#[test]
fn every_pasted_form_is_read_or_refused_as_listed() {
    let table = fs::read_to_string(repository("tests/pasted/EXPECTED.tsv")).unwrap();
    for (file, expected) in table
        .lines()
        .skip(1)
        .map(|row| row.split_once('\t').unwrap())
    {
        let ran = User::new().pipe(
            "solve",
            fs::read(repository("tests/pasted").join(file)).unwrap(),
        );
        if let Some(error) = expected.strip_prefix("error, ") {
            let (line, cause) = error.split_once(": ").unwrap();
            assert_eq!(
                ran.exits(2).says(&format!("{line}:")).says(cause).stdout,
                ""
            );
        } else {
            assert_eq!(
                (ran.status, ran.stdout, ran.stderr),
                (0, expected.replace(' ', "\n") + "\n", String::new()),
                "{file}"
            );
        }
    }
}

#[test]
fn every_engine_can_be_asked_alone() {
    for flags in [
        "",
        "--engine deque-grid",
        "--engine tail-replay",
        "--engine queue-rotation",
    ] {
        assert_eq!(
            User::new()
                .pipe(&format!("solve {flags}"), NINE_LINES)
                .stdout,
            "4\n"
        );
    }
}

#[test]
fn no_case_is_dropped_and_no_warning_is_false() {
    let solve = |name| {
        User::new().pipe(
            "solve",
            fs::read(repository("tests/faults/cases").join(name)).unwrap(),
        )
    };
    for (name, line) in [("typo-in-second.txt", 2), ("json-array.txt", 1)] {
        solve(name).exits(2).says(&format!("line {line}: "));
    }
    for (name, answers) in [
        ("answer-above.txt", "9\n13\n"),
        ("mine-then-right.txt", "9\n"),
        ("numbered-with-hash.txt", "9\n13\n"),
    ] {
        let ran = solve(name).exits(0);
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), (answers, ""));
    }
}

#[test]
fn a_wrong_claim_gets_a_warning() {
    let ran = User::new()
        .pipe("solve", format!("{NINE_LINES}ans: 5\n"))
        .exits(0);
    assert_eq!(ran.stdout, "4\n");
    assert!(
        ran.stderr
            .contains("line 10: the pasted answer is 5, but the right answer is 4")
    );
}

#[test]
fn unusable_files_are_named() {
    let user = User::new();
    user.run("solve missing.txt")
        .exits(2)
        .says("cannot read missing.txt");
    user.run("solve .").exits(2).says("cannot read .");
    user.write("huge", vec![b' '; 17 << 20]);
    user.run("solve huge").exits(2).says("16 MiB");
    user.pipe("validate", NINE_LINES).exits(0);
    user.pipe("validate", NINE_LINES.trim_end())
        .exits(2)
        .says("line 9: no newline");
}

#[test]
fn generated_pairs_match_the_printed_cases_and_overwrite_nothing() {
    let user = User::new();
    let printed = user.run("gen --seed 9 --count 3000").exits(0).stdout;
    let answers = user.pipe("solve", &printed).exits(0).stdout;
    assert_eq!(answers.lines().count(), 3000);
    user.run("gen --seed 9 --count 2 --out set").exits(0);
    assert!(printed.starts_with(&format!(
        "{}\n{}",
        user.read("set/guided-9-0001.in"),
        user.read("set/guided-9-0002.in")
    )));
    assert!(
        answers.starts_with(
            &(user.read("set/guided-9-0001.ans") + &user.read("set/guided-9-0002.ans"))
        )
    );

    user.write("set/guided-9-0002.ans", "mine");
    user.run("gen --seed 9 --count 2 --out set")
        .exits(2)
        .says("in the way");
    assert_eq!(user.read("set/guided-9-0002.ans"), "mine");
    user.run("gen --strategy gauntlet --out all")
        .exits(0)
        .says("60 cases");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let user = User::new();
    let mut child = user.command("gen --count 100000000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(
        Ran::from(child.wait_with_output().unwrap()).exits(0).stderr,
        ""
    );
}

#[test]
fn help_has_examples_and_typing_errors_get_suggestions() {
    let user = User::new();
    for command in [
        "",
        "test",
        "show",
        "solve",
        "repro",
        "shrink",
        "check",
        "gen",
        "validate",
        "audit",
        "mistakes",
        "completions",
    ] {
        user.run(&format!("{command} --help"))
            .exits(0)
            .says("Example");
    }
    user.run("chekc").exits(2).says("'check'");
    user.run("solve --engine tail-reply")
        .exits(2)
        .says("similar value exists: 'tail-replay'");
    user.run("check --mistake aple-stays")
        .exits(2)
        .says("similar value exists: 'apple-stays'");
    user.run("completions bash")
        .exits(0)
        .says("start-cell-free");
}
