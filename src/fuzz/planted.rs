//! Chooses the mistake of the `planted` target, for that target and for `repro`.

use std::ffi::OsString;

use super::target::PLANTED_VARIABLE;
use crate::mistakes::{self, Mistake};
use crate::words::{Message, SearchNote};

/// The mistake that a value of [`PLANTED_VARIABLE`] stands for.
pub fn planted_mistake(value: Option<OsString>) -> Result<&'static Mistake, Message> {
    let name = value
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "start-cell-free".into());
    mistakes::named(&name.to_string_lossy()).ok_or_else(|| {
        SearchNote::NoSuchMistake(PLANTED_VARIABLE, name.to_string_lossy().into()).into()
    })
}
