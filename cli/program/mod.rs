//! An outside solution: prepared, built and run as the judge would. This is not a sandbox.

mod answer;
mod build;
mod cache;
mod compile;
mod complaint;
mod control;
mod crash;
mod details;
mod environment;
mod error;
mod flood;
mod in_document;
mod in_source;
mod judge;
mod language;
mod languages;
mod limits;
mod prepare;
mod runnable;
mod runner;
mod sanitizer;
mod shortcuts;
mod solution;
mod statistics;
mod toolchain;
mod versions;
#[cfg(all(test, unix))]
mod warm_tests;

pub use build::{Build, BuildKind};
pub use complaint::never_called;
pub use details::RunDetails;
pub use error::{Obstacle, PrepareError};
pub use languages::language_of;
pub use limits::RunOptions;
pub use prepare::{PreparedSource, code_of, read_source, text_of};
pub use runnable::{Behaviour, PROBE, Program, STRAIGHT_ON};
pub use runner::{Runner, Start};
pub use sanitizer::cannot_start as sanitizer_cannot_start;
pub use solution::Solution;
