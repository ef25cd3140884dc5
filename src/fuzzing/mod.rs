//! What the fuzz targets, the tests and the benchmarks are built from. It is not public API.

pub mod reader;
pub mod shrinker;

use std::ffi::OsString;

use crate::mistakes::Mistake;
use crate::subject::Failure;
use crate::words::Say;
use crate::words::{Message, SearchNote};

/// Runs the tool as the checkout now has it. An installed one would hold the engines of its day.
pub const CHECKOUT_COMMAND: &str = "cargo run -q -p snakediff --";

/// Names the mistake of the `planted` target.
pub const PLANTED_VARIABLE: &str = "SNAKEDIFF_MISTAKE";

/// The mistake that a value of that variable stands for.
pub fn planted_mistake(value: Option<OsString>) -> Result<&'static Mistake, Message> {
    let name = value.filter(|name| !name.is_empty()).unwrap_or_else(|| "start-cell-free".into());
    super::mistakes::named(&name.to_string_lossy())
        .ok_or_else(|| SearchNote::NoSuchMistake(PLANTED_VARIABLE, name.to_string_lossy().into()).into())
}

/// Why a subject failed, on one line.
pub fn verdict(failure: Option<Failure>) -> Result<(), String> {
    let Some(failure) = failure else { return Ok(()) };
    let second = failure.second.map(|second| format!(" in second {second}")).unwrap_or_default();
    let answers = || format!("expected {}, actual {:?}", failure.expected, failure.actual);
    Err(format!(
        "{}{second}: {}",
        failure.verdict,
        failure.detail.as_ref().map_or_else(answers, Say::english)
    ))
}
