//! Engines that end their process. `.ci/fuzzing` runs the same ones in the fuzzer, the cross-checks and the command.

#[path = "../faults/engines/dying_engine.rs"]
mod dying_engine;

use std::process::Command;

use dying_engine::DequeGrid;
use snakediff::engines::TailReplay;
use snakediff::{Case, Check, Ending, Engine, State};

/// Runs one of the three tests below in a process of its own. Returns what it printed, and the case in that.
fn death_of(test: &str, harm: &str) -> (String, Case) {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child
        .args(["--exact", &format!("dying_engines::{test}")])
        .env("HARM", harm)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr).replace('\r', "");
    assert!(!output.status.success(), "{said}");
    let input = said
        .split("\nInput\n")
        .nth(1)
        .unwrap_or_else(|| panic!("no case in:\n{said}"));
    let case = input.split("\n\n").next().unwrap().parse().unwrap();
    (said.split_whitespace().collect::<Vec<_>>().join(" "), case)
}

fn last_state(case: &Case) -> State {
    let mut engine = TailReplay::start(case);
    std::iter::repeat_with(|| engine.step())
        .find(|state| state.ending.is_some())
        .unwrap()
}

#[test]
fn unharmed_it_passes_as_an_engine() {
    Check::default()
        .cases(2_000)
        .run_engine::<DequeGrid>()
        .unwrap();
}

#[test]
fn unharmed_it_passes_as_a_function() {
    let answer = |case: &Case| {
        let mut engine = DequeGrid::start(case);
        (1..).find(|_| engine.step().ending.is_some()).unwrap()
    };
    Check::default().cases(2_000).run(answer).unwrap();
}

#[test]
fn unharmed_it_passes_one_case() {
    let case = crate::user::NINE_LINES.parse().unwrap();
    Check::default()
        .run_engine_case::<DequeGrid>(&case)
        .unwrap();
}

const CHECKS: [(&str, &str); 3] = [
    ("unharmed_it_passes_as_an_engine", "DequeGrid:"),
    ("unharmed_it_passes_as_a_function", "the function:"),
    ("unharmed_it_passes_one_case", "DequeGrid:"),
];

#[test]
fn an_exit_with_status_0_fails_the_run_and_names_its_case() {
    for (test, name) in CHECKS {
        let (said, case) = death_of(test, "exit");
        assert!(
            said.contains(name) && said.contains("it called `exit`"),
            "{said}"
        );
        assert_eq!(last_state(&case).ending, Some(Ending::Snake));
    }
}

#[test]
#[cfg(unix)]
fn an_abort_names_its_case() {
    for (test, name) in CHECKS {
        let (said, case) = death_of(test, "abort");
        assert!(said.contains(name) && said.contains("it aborted"), "{said}");
        assert_eq!(last_state(&case).length, u16::from(case.size()).pow(2));
    }
}

#[test]
#[cfg(unix)]
fn a_stack_overflow_names_its_case() {
    for (test, name) in CHECKS {
        let (said, case) = death_of(test, "recursion");
        assert!(
            said.contains(name) && said.contains("overflowed its stack"),
            "{said}"
        );
        assert!(last_state(&case).length >= 3);
    }
}
