//! The control experiment, which checks that the unedited program behaves in the search as it did in the test.
//!
//! Candidates run confined, and often in a worker or with other build flags. If that alone broke the program, every
//! edit would fail without having had a fair try. `examine::fixing` checks the confinement before the search starts,
//! and `search` checks each `Mode` before using it.

use snakediff::internal::{FailureKind, Finding};

use super::screen::{CandidateBatch, TestCase};
use crate::process::Run;
use crate::program::{Behaviour, PROBE, Program, sanitizer_cannot_start};

/// How many times in a row a confined run must differ before confinement is blamed. Undefined behaviour can change a
/// result by chance.
const CONFINED_REPEATS: usize = 4;

/// The behaviour of the unedited program on two cases, against which other ways of running it are compared.
pub struct ControlExperiment<'a> {
    program: &'a Program,
    /// The probe and the counterexample, each with the program's behaviour on it, or `None` if the run was stopped.
    expected: Vec<(TestCase, Option<Behaviour>)>,
}

impl<'a> ControlExperiment<'a> {
    /// Records the expected behaviour. This runs the program on the counterexample, unless it timed out there.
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

    /// Returns a confined run of the unedited program if confinement alone changes its behaviour, and otherwise `None`.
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

    /// Whether the program behaves as expected when `batch` runs it. The batch must hold only the unedited program.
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
                // In C and C++, undefined behaviour varies with the build, and a checked build aborts on some of it. So
                // accept any failed run, and any result on a case that the program did not get right anyway.
                _ if is_c_like => {
                    !run.succeeded() || expected.as_ref().is_none_or(|it| !it.answers(test.seconds))
                }
                Some(_) => false,
                None => run.was_stopped() || run.stderr.text().contains("out of fuel"),
            }
        })
    }
}
