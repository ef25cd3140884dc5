//! Differential testing and fuzzing for the Snake problem (Baekjoon 3190, "뱀").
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
//! To write tests of your own, draw a [`Case`] with `rand`, `arbitrary` or proptest, and compare
//! with [`solve`]. All three are served by one pilot, which plays the game while it writes the case.
//!
//! ```
//! use proptest::prelude::*;
//! use snakediff::{Case, solve};
//!
//! proptest!(|(case in any::<Case>())| prop_assert!(solve(&case) <= 10_000));
//! assert!(solve(&rand::random::<Case>()) >= 2);
//! ```

#[cfg(not(unix))]
compile_error!("snakediff needs a Unix system; on Windows, install it inside WSL");

// Each module imports only those above it, which a test checks.
mod case;

mod engines;

mod trace;

mod subject;

mod oracle;

mod mistakes;

mod program;

mod generate;

mod shrink;

mod diagnose;

mod campaign;

mod report;

mod harness;

#[doc(hidden)]
pub mod fuzzing;

#[doc(hidden)]
pub mod profile;

#[doc(hidden)]
pub mod cli;

pub use case::{Case, CaseError, Cell, ReadError, Side, Turn};
pub use harness::{Check, Counterexample, check, solve};
