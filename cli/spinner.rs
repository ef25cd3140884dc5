//! A progress spinner on standard error, shown only on a terminal. The commands start one for each examination and each
//! search for a fix. It implements [`Progress`], so the library's searches can update it too.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use snakediff::internal::{Progress, Stage};

use crate::words::{Activity, Count, Localise};

/// One line of progress: the time elapsed, the subject's name and the current activity.
pub struct Spinner {
    bar: ProgressBar,
    /// Whether dropping this value clears the line. It is false for a handle made by `shared`.
    is_owner: bool,
}

impl Spinner {
    /// Starts a spinner that is labelled with the name `subject`.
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

    /// Returns a spinner that draws nothing, for work that runs while another spinner is shown.
    pub fn hidden() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            is_owner: true,
        }
    }

    /// Returns a second handle to this spinner, for a thread that may outlive the caller.
    pub fn shared(&self) -> Self {
        Self {
            bar: self.bar.clone(),
            is_owner: false,
        }
    }

    /// Sets the activity that is shown beside the spinner.
    pub fn show(&self, doing: Activity) {
        if !self.bar.is_hidden() {
            self.bar.set_message(crate::text::plain(&doing.localised()));
        }
    }
}

impl Progress for Spinner {
    fn update(&self, stage: Stage) {
        self.show(match stage {
            Stage::Searching { cases } => Activity::Searching(Count(cases)),
            Stage::Shrinking { items, size } => Activity::Shrinking(items, size),
            Stage::Enumerating { items } => Activity::Enumerating(items),
            Stage::Confirming => Activity::Confirming,
            Stage::Diagnosing => Activity::Diagnosing,
            Stage::Measuring => Activity::Measuring,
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
