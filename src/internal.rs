//! What the command, the fuzz targets, the tests and the benchmarks need beyond the documented API.
//! Any of it may change in any release.

// Reading and making cases.
pub use crate::case::{decode, guess_encoding, read as read_cases, validate};
pub use crate::generate::{
    CaseBatch, GameBounds, Generator, Strategy, from_fuzzer_input, games_in_a_row, games_opened_by,
    gauntlet, solution_cases,
};

// Playing a case, and the properties that the engines, the reader and the shrinker must have.
pub use crate::engines::ALL as ENGINES;
pub use crate::fuzz::{reader::reads_soundly, shrinker::shrinks_soundly};
pub use crate::oracles::{differential, metamorphic, metamorphic_for_one_engine};
pub use crate::referee::true_game;
pub use crate::trace::Game;

// Subjects, and how they fail.
pub use crate::mistakes::{FaultySubject, Mistake};
pub use crate::panics::catch as catch_panic;
pub use crate::subject::{
    CrashKind, Evidence, Failure, FailureKind, Finding, InProcess, PropertyResult, Subject,
};
pub use crate::watchdog::{TIME_FOR_A_CALL, an_engine_has_died, exit_now};

// Running a check.
pub use crate::check::{CaseBatches, CheckPlan, CheckResult, SearchBudget, Tally};
pub use crate::deadline::{CancelToken, Clock, Deadline, TimeLimit};
pub use crate::diagnose::Diagnosis;
pub use crate::progress::{Progress, Stage};
pub use crate::shrink::{shrink, sparse_games};

// Laying out a report.
pub use crate::fuzz::target::CHECKOUT_COMMAND;
pub use crate::report::layout::{WIDTH, labelled, padded, printable, sections, with_commas, wrap};
pub use crate::report::{GameComparison, Playback};

// The values that a report is made of. Each has an English `Display`, and the command adds its Korean.
pub use crate::case::{Expected, FormatFlaw, ReadErrorKind};
pub use crate::check::CheckNote;
pub use crate::diagnose::{Condition, Quantity, Term};
pub use crate::mistakes::{Fault, UnknownMistake};
pub use crate::relations::{BrokenRelation, Relation};
pub use crate::report::{Caption, Collision, Explanation, ShownResult};
pub use crate::subject::{Cause, Flakiness, SimulatedCrash};
pub use crate::trace::{Heading, Situation, SituationGroup};
pub use crate::violation::Violation;
pub use crate::watchdog::{Death, StallCause};
