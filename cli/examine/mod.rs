//! Examines whatever a command is asked to test, and collects the results in a [`Report`].
//!
//! A command builds an [`UnderTest`] (what to test) and [`Settings`] (which cases, and for how long), and calls
//! [`UnderTest::examine`]. The engines and the fuzz targets go to `engines`, which shrinks hangs with `stalls`. An
//! outside program goes to `solution`, which runs `own_tests`, `search`, `sanitizers` and `startup_problem` in turn. If
//! the program fails, the command may go on to `checklist` and to `fixing`, whose fixes `edited_copy` tests.

mod checklist;
mod edited_copy;
mod engines;
mod examination;
mod fix_result;
mod fixing;
mod own_tests;
mod report;
mod sanitizers;
mod search;
mod settings;
mod solution;
mod stalls;
mod startup_problem;
mod target;
mod under_test;

pub use checklist::{RuleMark, RuleResult, checklist};
pub use examination::Examination;
pub use fix_result::{Fix, FixResult, kinds_against};
pub use fixing::{FixOptions, find_fix, may_get_fix};
pub use own_tests::OwnTest;
pub use report::Report;
pub use settings::{CaseSelection, Settings};
pub use stalls::act_as_child;
pub use target::Target;
pub use under_test::UnderTest;
