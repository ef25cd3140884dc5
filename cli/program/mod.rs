//! Builds an outside solution, runs it as the judge would, and judges its runs. This is not a sandbox. `examine` and
//! `fix` are the main users.
//!
//! [`Program::prepare`] turns a [`Solution`] into a [`Program`], and a [`Runner`] makes that program a `Subject`. The
//! files, in that order:
//! - Reading: `solution`, `in_source`, `in_document` and `prepare` make a copy of the source that can be built here.
//! - Building: `build`, `compile` and `cache`, with the table in `languages` and the tools that `toolchain` finds.
//! - Running: `runnable` and `runner`, with `limits`, `environment`, `shortcuts`, `flood` and `statistics`.
//! - Judging: `judge`, with `answer`, `crash` and `sanitizer`.
//! - Explaining: `error`, `complaint`, `control` and `versions`.
//!
//! Terms used throughout:
//! - The *judge* is Baekjoon's online judge.
//! - The *probe* is one easy game, [`PROBE`], which every program plays first.
//! - A *cold* run starts a fresh process. A *warm worker* is a process that runs the program on case after case, to
//!   save the cost of starting it. The workers' sources are in `helpers/`.
//! - A *trial* is a quick run of a candidate fix. Its result only steers the search for a fix.
//! - A *stand-in* is a file in the run's folder that takes the place of a standard stream.
//! - A run *floods* when its debug prints are so many that they slow it down.
//! - A *complaint* is what a compiler prints when it fails.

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
