//! A spinner on standard error, shown only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use snakediff::internal::Progress;

use crate::words::{Said, Status};

pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn start(subject: &str) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {prefix}: {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_prefix(crate::text::clipped(subject));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }
}

impl Progress for Spinner {
    fn tell(&self, status: Status) {
        if !self.0.is_hidden() {
            self.0.set_message(crate::text::plain(&status.said()));
        }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
