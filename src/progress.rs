//! Progress updates from a long check. The command shows them beside its spinner.

/// The stage that a check has reached.
pub enum Stage {
    /// The search has tried this many cases.
    Searching { cases: u64 },
    /// The smallest failing case so far has this many apples and turns, on a board of this size.
    Shrinking { items: usize, size: u8 },
    /// The shrinker is trying every small game that has this many apples and turns.
    Enumerating { items: usize },
    /// The shrunk case is being run again with full limits.
    Confirming,
    /// The subject is being compared with the catalogue of mistakes.
    Diagnosing,
    /// No mistake fits, so a condition for the failure is being measured.
    Measuring,
}

/// Receives progress updates during a check.
pub trait Progress: Sync {
    fn update(&self, stage: Stage);
}

/// `()` ignores every update.
impl Progress for () {
    fn update(&self, _: Stage) {}
}
