//! The harness: cases, engines, oracles, and the way from a failure to its explanation.
//!
//! It knows nothing of processes, terminals or flags. Each module imports only those above it,
//! which a test checks.

// Some of the harness is called only by the tool.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
// Only three modules hold public API. The others can be reached through the hidden `fuzzing` alone.
#![allow(missing_docs)]

#[warn(missing_docs)]
pub mod case;

#[warn(missing_docs)]
pub mod engines;

pub mod trace;

pub mod coverage;

pub mod subject;

pub mod oracle;

pub mod mistakes;

pub mod generate;

pub mod shrink;

pub mod diagnose;

pub mod audit;

pub mod campaign;

pub mod report;

#[warn(missing_docs)]
pub mod api;

pub mod fuzzing;

pub mod profile;
