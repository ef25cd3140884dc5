//! Takes whatever a command is asked to test through the harness.

mod checklist;
mod edited_copy;
mod engines;
mod fix_result;
mod fixing;
mod non_starter;
mod own_tests;
mod sanitizers;
mod search;
mod settings;
mod solution;
mod stalls;
mod target;
mod under_test;

use std::path::PathBuf;

pub use checklist::{Mark, RuleResult, checklist};
pub use fix_result::{Fix, FixResult, kinds_against};
pub use fixing::{FixOptions, find_fix, may_get_fix};
pub use own_tests::{OwnTest, Score};
pub use settings::{Cases, Settings};
pub use stalls::act_as_child;
pub use target::Target;
pub use under_test::UnderTest;

use snakediff::internal::Report;

use crate::program::Program;
use crate::words::{Next, NonStarter, Usage};

/// A report, and what the tool adds to it.
pub struct Outcome {
    pub report: Report,
    /// Why it never gets to play, in a sentence.
    pub non_starter: Option<NonStarter>,
    /// The text of the user's file.
    pub source: Option<String>,
    pub own_tests: Option<Score>,
    /// Which rules a program that failed gets right.
    pub rules: Vec<RuleResult>,
    /// The time and the memory that a program that passed has needed.
    pub usage: Vec<Usage>,
    /// What to run next, after a pass that shows little.
    pub next: Option<Next>,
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
            rules: Vec::new(),
            usage: Vec::new(),
            next: None,
            saved: None,
            replay: None,
            program: None,
            fix_result: None,
        }
    }
}

impl Outcome {
    pub fn fix(&self) -> Option<&Fix> {
        match &self.fix_result {
            Some(FixResult::Found(fix)) => Some(fix),
            _ => None,
        }
    }
}
