//! Runs and scores the user's own tests (`--tests`). `solution` runs them before any generated case.

use snakediff::Case;
use snakediff::internal::{Subject, true_game};

use crate::interrupt;
use crate::program::{Program, Runner, Start};
use crate::spinner::Spinner;
use crate::words::{Activity, Count, Message, RunNote};

/// One case from the user's own tests, with the name that the report gives it.
pub struct OwnTest {
    pub name: Message,
    pub case: Case,
}

/// How a solution did on the user's own tests.
pub struct OwnTestScore {
    pub total: usize,
    /// The names of the tests that it failed.
    pub failed: Vec<Message>,
}

impl OwnTestScore {
    pub fn passed(&self) -> usize {
        self.total - self.failed.len()
    }
}

/// Returns the tests that `program` fails. A failure in a warm worker counts only if a fresh process fails too.
pub fn failed<'a>(program: &Program, tests: &'a [OwnTest], spinner: &Spinner) -> Vec<&'a OwnTest> {
    let mut runners = [Start::Warm, Start::Cold].map(|start| Runner::new(program, start));
    let fails = |test: &&OwnTest| {
        spinner.show(Activity::Running(test.name.clone()));
        !interrupt::raised()
            && runners
                .iter_mut()
                .all(|runner| runner.judge(&true_game(&test.case)).is_some())
    };
    tests.iter().filter(fails).collect()
}

/// The report's note on how many tests passed, which also names the first few that failed.
pub fn note(score: &OwnTestScore) -> Message {
    const MAX_NAMED: usize = 5;
    let failed = &score.failed;
    let score = RunNote::OwnTests(score.passed(), Count(score.total as u64));
    let names = Message::joined(", ", failed.iter().take(MAX_NAMED).cloned());
    match failed.len() {
        0 => score.into(),
        1..=MAX_NAMED => Message::joined(" ", [score, RunNote::FailsTests(names)]),
        all => Message::joined(
            " ",
            [score, RunNote::FailsMoreTests(names, all - MAX_NAMED)],
        ),
    }
}
