//! What the command, the fuzz targets, the tests and the benchmarks need beyond the documented API.
//! It may change in any release.

pub use crate::breach::Breach;
pub use crate::case::{MAX_INPUT_BYTES, decode, encode_like, read as read_cases, validate};
pub use crate::check::{Batches, Budget, Examination, Obstacle, Plan, Tally};
pub use crate::coverage::{Constraints, Event, Goal, Value};
pub use crate::diagnose::Diagnosis;
pub use crate::engines::ALL as ENGINES;
pub use crate::fuzzing::reader::reads_soundly;
pub use crate::fuzzing::shrinker::shrinks_soundly;
pub use crate::fuzzing::tester::{FuzzTarget, Tester};
pub use crate::fuzzing::{CHECKOUT_COMMAND, PLANTED_VARIABLE, planted_mistake};
pub use crate::generate::{
    Batch, Bounds, Explorer, Generator, Strategy, covering_set, for_solutions, from_bytes,
    games_in_a_row, gauntlet, is_written_out, written_out,
};
pub use crate::mistakes::{Fault, Mistake, Planted, catalogue, named as mistake_named};
pub use crate::oracles::{cross_check, differential, metamorphic, sampled_cross_check};
pub use crate::referee::Referee;
pub use crate::report::explanation::{advice, likeness, paragraphs};
pub use crate::report::layout::{WIDTH, flush_right, padded, printable, wrap};
pub use crate::report::text::{Emphasis, opening, paragraph, rest};
pub use crate::report::{Paragraph, Playback, Report, Story, draw};
pub use crate::shrink::shrink;
pub use crate::subject::{
    Clock, Crash, Deadline, Evidence, Failure, Finding, Holds, InProcess, Origin, Progress, Status,
    Subject, Team, TimeLimit, Verdict, interrupt, panics,
};
pub use crate::trace::{Group, Situation, Survey};
pub use crate::watchdog::TIME_FOR_A_CALL;
pub use crate::words::{Advice, Count, Label, Locale, Message, Placeholder, Say, SearchNote};
