//! Differential testing and fuzzing for the Snake problem (Baekjoon 3190, "뱀").
//!
//! # Test a function
//!
//! [`check`] tests a function of your own and returns the smallest case that breaks it:
//!
//! ```
//! # fn my_solution(case: &snakediff::Case) -> u32 { snakediff::solve(case) }
//! # /*
//! #[test]
//! # */
//! fn my_solution_follows_the_rules() {
//!     snakediff::check(|case| my_solution(case)).unwrap();
//! }
//! # my_solution_follows_the_rules();
//! ```
//!
//! # Test an engine
//!
//! An [`Engine`] plays one second at a time, so [`check_engine`] can hold each second against the
//! rules. It finds a fault when the state goes wrong, long before the answer does.
//!
//! ```
//! snakediff::check_engine::<snakediff::engines::TailReplay>().unwrap();
//! ```
//!
//! # Fuzz either
//!
//! The module [`fuzz`] makes a cargo-fuzz target of a function or an engine, in a few lines.
//!
//! # Keep the checks quick
//!
//! A check plays about 70,000 games for a function, and over 100,000 for an engine.
//! Add this to your `Cargo.toml`, or `cargo test` takes about ten times as long:
//!
//! ```toml
//! [profile.test]
//! opt-level = 1
//! ```
//!
//! # Bring your own cases
//!
//! A [`Case`] can be drawn with `rand`, `arbitrary` or proptest. All three are served by one
//! generator, which plays the game while it writes the case. [`Check::run_case`] judges one case,
//! and shrinks and explains it if it fails.
//!
//! ```
//! use proptest::prelude::*;
//! use snakediff::{Case, Check, solve};
//!
//! proptest!(|(case in any::<Case>())| Check::default().run_case(&case, solve)?);
//! assert!(solve(&rand::random::<Case>()) >= 2);
//! ```
//!
//! # Features
//!
//! The default feature `cli` is the `snakediff` command. Nothing on these pages needs it, so a
//! library user can set `default-features = false`.

mod api;

mod case;
#[cfg(test)]
mod cross_checks;
mod engine;
pub mod engines;
pub mod fuzz;

// No item of these is in the documented API.
#[doc(hidden)]
mod check;
#[doc(hidden)]
mod coverage;
#[doc(hidden)]
mod deadline;
#[doc(hidden)]
mod diagnose;
#[doc(hidden)]
mod generate;
#[doc(hidden)]
pub mod internal;
#[doc(hidden)]
mod mistakes;
#[doc(hidden)]
mod oracles;
#[doc(hidden)]
mod panics;
#[doc(hidden)]
mod progress;
mod referee;
#[doc(hidden)]
mod relations;
#[doc(hidden)]
mod report;
#[doc(hidden)]
mod shrink;
#[doc(hidden)]
mod subject;
#[doc(hidden)]
mod trace;
#[doc(hidden)]
mod violation;
#[doc(hidden)]
mod watchdog;

pub use api::{Check, Counterexample, check, check_engine};
pub use case::{Case, CaseError, Cell, ReadError, Side, Turn};
pub use engine::{Ending, Engine, State};
pub use referee::solve;
