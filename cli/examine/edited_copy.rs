//! The final test of a candidate fix. The edit is applied to the bytes of the user's file, and that copy is built and
//! tested as a file of its own. `fixing` passes this test to the search for a fix.

use std::time::Duration;

use snakediff::Case;
use snakediff::internal::{Finding, SearchBudget};

use super::{CaseSelection, Fix, Settings, search};
use crate::fix::{Patch, RealTestResult};
use crate::interrupt;
use crate::process::WORK_CLOCK;
use crate::program::{Build, Program, RunOptions};
use crate::spinner::Spinner;
use crate::verdict::Verdict;

/// The most cases that a copy runs, including the fixed cases.
const CASES: usize = 2_000;
/// A copy runs all the fixed cases, and then more until this much work is done.
const WORK: Duration = Duration::from_secs(3);
/// Added to the user's seed, so that the test does not reuse the generated cases of the search.
const OTHER_SEED: u64 = 1 << 40;

/// The test for edited copies of one failing program.
pub struct CopyTest<'a> {
    pub original: &'a Program,
    /// The build of the original program.
    pub build: &'a Build,
    /// The counterexample that the original program fails.
    pub finding: &'a Finding,
    pub settings: &'a Settings,
    /// Whether the copies run confined.
    pub is_confined: bool,
}

impl CopyTest<'_> {
    /// The options with which the user's own program ran, marked as those of an edited copy and confined.
    fn options(&self) -> RunOptions {
        RunOptions {
            is_edited_copy: true,
            is_confined: self.is_confined,
            ..self.settings.options
        }
    }

    fn seed(&self) -> u64 {
        self.settings
            .cases
            .seed()
            .unwrap_or(0)
            .wrapping_add(OTHER_SEED)
    }

    /// The counterexample, and the user's own tests.
    fn known_cases(&self) -> Vec<Case> {
        let own = self.settings.own_tests.iter().map(|test| &test.case);
        std::iter::once(&self.finding.case)
            .chain(own)
            .cloned()
            .collect()
    }

    /// Turns the edited source `text` into a patch of the user's file, and builds the patched copy. Returns `None` if
    /// either step fails, or after Ctrl-C.
    fn copy(&self, text: &str) -> Option<(Patch, Program)> {
        let patch = Patch::of(&self.build.prepared, text).filter(|_| !interrupt::raised())?;
        let copy = self
            .build
            .of_edited_file(patch.bytes.clone(), self.options())
            .ok()?;
        Some((patch, Program::of_build(copy, self.options()).ok()?))
    }

    /// Tests the copy whose edited source is `text`, with the same search as `snakediff test` but on fewer cases.
    pub fn run(&self, text: &str) -> RealTestResult<Fix> {
        let Some((patch, program)) = self.copy(text) else {
            return RealTestResult::Failed(None);
        };
        let settings = Settings {
            cases: CaseSelection::Selected {
                first: self.known_cases(),
                seed: self.seed(),
                count: CASES as u64,
            },
            own_tests: Vec::new(),
            budget: SearchBudget::within(Some(WORK_CLOCK.limit(WORK))),
            jobs: self.settings.jobs,
            shrink_time: None,
            options: self.options(),
        };
        let examination = search::examine(&program, &[], &settings, &Spinner::hidden());
        let has_extra_output =
            examination.verdict == Verdict::ExtraOutput && self.original.prints_more();
        if interrupt::raised() || examination.verdict != Verdict::Ok && !has_extra_output {
            return RealTestResult::Failed(examination.finding.map(|finding| finding.case));
        }
        RealTestResult::Passed(Fix {
            patch,
            cases: examination.tally.cases,
            unchecked: examination.tally.unchecked,
            has_extra_output,
            kind: None,
            is_hint: false,
            saved: None,
        })
    }
}
