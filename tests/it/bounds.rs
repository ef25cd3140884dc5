//! A verdict does not depend on how fast the program or the machine is, nor on how much the program prints.

use crate::user::{PYTHON, User, edited, faulty};

#[test]
#[ignore = "slow"]
fn a_slow_program_gets_all_the_fixed_cases() {
    let slower = edited(
        &faulty("verdicts/slow_long.py"),
        "sleep(0.25)",
        "sleep(0.4)",
    );
    User::new().expect(
        "a.py",
        slower,
        "--jobs 1 --shrink-time 0s",
        "wrong-answer",
        &[],
    );
}

#[test]
fn a_clock_that_cuts_the_fixed_cases_short_is_named() {
    let notes = ["--time ran out after", "of the 60 fixed cases"];
    User::new().expect(
        "a.py",
        faulty("verdicts/slow_long.py"),
        "--jobs 1 --time 300ms",
        "ok",
        &notes,
    );
}

#[test]
#[ignore = "slow"]
fn a_slow_programs_fix_gets_all_the_fixed_cases() {
    let wrong = edited(PYTHON, "column <= size", "column < size");
    // Only the real test of a fix is slow: the quick trials run beside a file named `candidate`.
    let slow =
        format!("import os, time\nif not os.path.exists('candidate'): time.sleep(0.2)\n{wrong}");
    let flags = "--jobs 1 --shrink-time 0s --fix-time 9m";
    let report = User::new().expect("a.py", slow, flags, "wrong-answer", &["A fix"]);
    assert!(report.is_none_or(|report| report["fix"]["cases"].as_u64() > Some(60)));
}

#[test]
#[ignore = "slow"]
fn a_wrong_answer_behind_a_flood_is_seen() {
    let source = faulty("verdicts/flood_long.py");
    let report = User::new().expect(
        "a.py",
        source,
        "--cases 100 --shrink-time 0s",
        "wrong-answer",
        &[],
    );
    assert!(report.is_none_or(|report| report["actual"] == "5000"));
}

#[test]
#[ignore = "slow"]
fn a_flood_without_end_is_a_timeout() {
    let silent = faulty("verdicts/flood_hang.py");
    let chatty = edited(
        &silent,
        "    time += 1\n",
        "    time += 1\n    print(time, r, c)\n",
    );
    for source in [silent, chatty] {
        User::new().expect(
            "a.py",
            source,
            "--time-limit 2s --shrink-time 0s",
            "timeout",
            &["it printed"],
        );
    }
}

#[test]
fn a_game_that_cannot_be_checked_is_not_counted() {
    let board = "second += 1\n        for line in occupied: print(*line)";
    let flags = "--cases 60 --time-limit 200ms --shrink-time 0s";
    let notes = ["could not be checked, because the prints take too long"];
    let source = edited(PYTHON, "second += 1", board);
    if let Some(report) = User::new().expect("a.py", source, flags, "extra-output", &notes) {
        let count = |pattern| {
            let notes = report["notes"].to_string();
            regex_lite::Regex::new(pattern)
                .unwrap()
                .captures(&notes)
                .unwrap()[1]
                .parse::<u32>()
                .unwrap()
        };
        assert_eq!(
            count(r"seen in (\d+) cases") + count(r"(\d+) large game"),
            60
        );
    }
}
