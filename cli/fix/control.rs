//! The control experiment: a way of running candidates is used only if the unedited program does in it
//! what it did in the test. Otherwise every edit would fail, and none would truly have been tried.

use snakediff::internal::{FailureKind, Finding};

use super::screen::{CandidateBatch, TestCase};
use crate::process::Run;
use crate::program::{Behaviour, PROBE, Program, sanitizer_cannot_start};

/// A difference must show this many times in a row, since undefined behaviour can change a result by chance.
const CONFINED_REPEATS: usize = 4;

pub struct ControlExperiment<'a> {
    program: &'a Program,
    /// An easy case and the counterexample, each with what the program does. `None` if it does not end.
    expected: Vec<(TestCase, Option<Behaviour>)>,
}

impl<'a> ControlExperiment<'a> {
    pub fn new(program: &'a Program, finding: &Finding) -> std::io::Result<Self> {
        let behaviour = |run: &Run| {
            if run.was_stopped() {
                None
            } else {
                Some(program.behaviour(run))
            }
        };
        let on_counterexample = match finding.failure.kind {
            FailureKind::Timeout => None,
            _ => behaviour(&program.run_once(&finding.case.to_string())?),
        };
        let probe = TestCase::new(PROBE.0.parse().expect("the probe is a case"));
        let expected = vec![
            (probe, behaviour(program.probe())),
            (TestCase::new(finding.case.clone()), on_counterexample),
        ];
        Ok(Self { program, expected })
    }

    /// A confined run of the unedited program, if confinement alone changes what it does.
    pub fn run_spoiled_by_confinement(&self) -> Option<Run> {
        self.expected.iter().find_map(|(test, expected)| {
            let (input, expected) = (test.case.to_string(), expected.as_ref()?);
            let is_as_expected = |run: &Run| self.program.behaviour(run) == *expected;
            let mut spoiled = None;
            for _ in 0..CONFINED_REPEATS {
                let confined = self.program.run_confined(&input).ok()?;
                if is_as_expected(&confined)
                    || !is_as_expected(&self.program.run_once(&input).ok()?)
                {
                    return None;
                }
                spoiled = Some(confined);
            }
            spoiled
        })
    }

    /// `batch` holds the unedited program alone.
    pub fn holds_in(&self, batch: &mut CandidateBatch<'_, '_>) -> bool {
        let is_c_like = self
            .program
            .build
            .as_ref()
            .is_some_and(|build| build.language.is_c_like);
        self.expected.iter().all(|(test, expected)| {
            let Some(run) = batch.run(0, test) else {
                return false;
            };
            match expected {
                Some(expected) if *expected == self.program.behaviour(&run) => true,
                _ if sanitizer_cannot_start(&run.stderr.text()) => false,
                // Undefined behaviour changes with the build, and the checks stop some of it.
                _ if is_c_like => {
                    !run.succeeded() || expected.as_ref().is_none_or(|it| !it.answers(test.seconds))
                }
                Some(_) => false,
                None => run.was_stopped() || run.stderr.text().contains("out of fuel"),
            }
        })
    }
}
