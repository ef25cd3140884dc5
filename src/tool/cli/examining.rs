//! Runs an examination with a spinner, and with Ctrl-C turned into a tidy stop.

use std::sync::Once;

use super::progress::Spinner;
use crate::harness::subject::interrupt;
use crate::tool::examine::{Examinee, Outcome, Settings};
use crate::tool::process;

pub fn examine(examinee: &Examinee, settings: &Settings) -> Outcome {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| process::on_interrupt(interrupt::raise));
    examinee.examine(settings, &Spinner::start(&examinee.name()))
}
