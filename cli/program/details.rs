//! What the command knows of a program's failure, beyond what the library's `Failure` holds. `judge` and `runner` fill
//! it in, and the report reads it.

use snakediff::internal::Failure;

use crate::words::Message;

/// The failure of one run of a program.
pub type RunFailure = Failure<RunDetails>;

/// The details of a failing run. The library carries them through the search and the shrinker without reading them.
#[derive(Clone, Debug, Default)]
pub struct RunDetails {
    /// What went wrong, such as the exception. `None` for a plain wrong answer.
    pub symptom: Option<Message>,
    /// A line to print under the symptom, such as the line of source that crashed.
    pub remark: Option<Message>,
    /// The number of the source line that crashed.
    pub line: Option<usize>,
    pub run_kind: RunKind,
    /// Set if a sanitizer or valgrind stopped the run. The verdict is then `undefined-behaviour`.
    pub is_undefined_behaviour: bool,
    /// Set if that undefined behaviour is a read of memory that was never given a value.
    pub reads_uninitialised: bool,
}

/// The library's own subjects have no details.
impl From<()> for RunDetails {
    fn from((): ()) -> Self {
        Self::default()
    }
}

/// How far a run can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunKind {
    /// The run was like the judge's: in a fresh process, with the full time and nothing to disturb it.
    #[default]
    Faithful,
    /// The run took a shortcut, such as a warm worker, and that shortcut may itself be why it failed.
    Shortcut,
}

/// Adds a builder method to [`RunFailure`], which is the library's type.
pub(super) trait WithSymptom {
    fn with_symptom(self, symptom: impl Into<Message>) -> Self;
}

impl WithSymptom for RunFailure {
    fn with_symptom(mut self, symptom: impl Into<Message>) -> Self {
        self.details.symptom = Some(symptom.into());
        self
    }
}
