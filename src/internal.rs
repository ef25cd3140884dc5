//! What the command, the fuzz targets, the tests and the benchmarks need beyond the documented API.
//! It may change in any release.

pub use crate::breach::Breach;
pub use crate::case::{MAX_INPUT_BYTES, decode, encode_like, read as read_cases, validate};
pub use crate::check::{Batches, Budget, Examination, Obstacle, Plan, Tally};
pub use crate::diagnose::Diagnosis;
pub use crate::engines::ALL as ENGINES;
pub use crate::fuzz::planted::planted_mistake;
pub use crate::fuzz::reader::reads_soundly;
pub use crate::fuzz::shrinker::shrinks_soundly;
pub use crate::fuzz::target::{CHECKOUT_COMMAND, PLANTED_VARIABLE};
pub use crate::generate::{
    Batch, Bounds, Generator, Strategy, for_solutions, from_bytes, games_in_a_row, games_opened_by,
    gauntlet,
};
pub use crate::mistakes::{Fault, Mistake, Planted, catalogue, named as mistake_named};
pub use crate::oracles::{
    cross_check, differential, metamorphic, metamorphic_for_one_engine, sampled_cross_check,
};
pub use crate::panics::catch as catch_panic;
pub use crate::referee::Referee;
pub use crate::report::explanation::{advice, likeness, paragraphs};
pub use crate::report::layout::{WIDTH, flush_right, padded, printable, wrap};
pub use crate::report::text::{Emphasis, opening, paragraph, rest};
pub use crate::report::{Paragraph, Playback, Report, Story, draw};
pub use crate::shrink::{shrink, sparse_games};
pub use crate::subject::{
    Clock, Crash, Deadline, Evidence, Failure, Finding, Holds, InProcess, Origin, Progress, Status,
    Subject, Team, TimeLimit, Verdict, interrupt,
};
pub use crate::trace::{Group, Situation, Survey};
pub use crate::watchdog::{Death, StallCause, TIME_FOR_A_CALL, an_engine_has_died, exit_now};
pub use crate::words::{Advice, Count, Label, Locale, Message, Placeholder, Say, SearchNote};
