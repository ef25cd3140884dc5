//! A spinner on standard error, shown only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use snakediff::internal::{Progress, Status};

use crate::words::{Count, Doing, Said};

pub struct Spinner {
    bar: ProgressBar,
    /// It clears the line when it is dropped.
    is_owner: bool,
}

impl Spinner {
    pub fn start(subject: &str) -> Self {
        // A spinner would write over the log.
        if log::log_enabled!(log::Level::Info) {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {prefix}: {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new_spinner()
            .with_style(style)
            .with_prefix(crate::text::clipped(subject));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self {
            bar,
            is_owner: true,
        }
    }

    /// For work that goes on behind another spinner.
    pub fn hidden() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            is_owner: true,
        }
    }

    /// The same spinner, for a thread that may outlive the caller.
    pub fn shared(&self) -> Self {
        Self {
            bar: self.bar.clone(),
            is_owner: false,
        }
    }

    pub fn show(&self, doing: Doing) {
        if !self.bar.is_hidden() {
            self.bar.set_message(crate::text::plain(&doing.said()));
        }
    }
}

impl Progress for Spinner {
    fn tell(&self, status: Status) {
        self.show(match status {
            Status::Searching { cases } => Doing::Searching(Count(cases)),
            Status::Shrinking { items, size } => Doing::Shrinking(items, size),
            Status::Exhausting { items } => Doing::Exhausting(items),
            Status::Confirming => Doing::Confirming,
            Status::Diagnosing => Doing::Diagnosing,
            Status::Measuring => Doing::Measuring,
        });
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if self.is_owner {
            self.bar.finish_and_clear();
        }
    }
}
