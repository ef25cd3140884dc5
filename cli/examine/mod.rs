//! Takes whatever a command is asked to test through the harness.

mod edited_copy;
mod engines;
mod fixing;
mod non_starter;
mod own_tests;
mod proposal;
mod sanitizers;
mod search;
mod settings;
mod solution;
mod stalls;
mod target;
mod under_test;

use std::path::PathBuf;

pub use fixing::{FixOptions, find_fix, may_get_fix};
pub use own_tests::OwnTest;
pub use proposal::{Effect, FixResult, Proposal, Step, kinds_against};
pub use settings::{Cases, Settings};
pub use stalls::act_as_child;
pub use target::Target;
pub use under_test::UnderTest;

use snakediff::internal::Report;

use crate::program::Program;
use crate::words::NonStarter;

/// A report, and what the tool adds to it.
pub struct Outcome {
    pub report: Report,
    /// Why it never gets to play, in a sentence.
    pub non_starter: Option<NonStarter>,
    /// The text of the user's file.
    pub source: Option<String>,
    /// How many of the user's own tests it passed, and how many there are.
    pub own_tests: Option<(usize, usize)>,
    pub saved: Option<PathBuf>,
    /// The command that runs the failing case again.
    pub replay: Option<String>,
    /// A program that failed, kept until a fix has been looked for.
    pub program: Option<Program>,
    pub fix_result: Option<FixResult>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self {
            report,
            non_starter: None,
            source: None,
            own_tests: None,
            saved: None,
            replay: None,
            program: None,
            fix_result: None,
        }
    }
}

impl Outcome {
    /// The fix, or the step.
    pub fn proposal(&self) -> Option<&Proposal> {
        match &self.fix_result {
            Some(FixResult::Found(proposal)) => Some(proposal),
            _ => None,
        }
    }
}
