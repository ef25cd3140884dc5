//! Runs an examination with a spinner, and turns Ctrl-C into an orderly stop. Every subcommand that tests a subject
//! does so through [`examine`].

use std::sync::Once;
use std::time::Duration;

use super::exit::Exit;
use crate::examine::{Report, Settings, UnderTest};
use crate::interrupt;
use crate::process;
use crate::spinner::Spinner;

/// Tests one subject and returns its report. The first call installs the Ctrl-C handler.
pub fn examine(under_test: &UnderTest, settings: &Settings) -> Report {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| process::on_interrupt(on_interrupt));
    under_test.examine(settings, &Spinner::start(&under_test.name()))
}

/// Handles Ctrl-C. The first one asks every loop to stop. The second exits, after just enough time to print a report.
fn on_interrupt() {
    interrupt::raise();
    if interrupt::count() > 1 {
        std::thread::sleep(Duration::from_millis(200));
        process::exit_at_once(Exit::Interrupted as i32);
    }
}
