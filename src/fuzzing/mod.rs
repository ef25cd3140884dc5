//! The properties of the harness itself, and what the fuzz targets share with `repro`.

pub mod reader;
pub mod shrinker;
pub mod tester;

use std::ffi::OsString;

use crate::mistakes::Mistake;
use crate::words::{Message, SearchNote};

/// Runs the tool as the checkout now has it. An installed one would hold the engines of its day.
pub const CHECKOUT_COMMAND: &str = "cargo run -q -p snakediff --";

/// Names the mistake of the `planted` target.
pub const PLANTED_VARIABLE: &str = "SNAKEDIFF_MISTAKE";

/// The mistake that a value of that variable stands for.
pub fn planted_mistake(value: Option<OsString>) -> Result<&'static Mistake, Message> {
    let name = value
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "start-cell-free".into());
    super::mistakes::named(&name.to_string_lossy()).ok_or_else(|| {
        SearchNote::NoSuchMistake(PLANTED_VARIABLE, name.to_string_lossy().into()).into()
    })
}
