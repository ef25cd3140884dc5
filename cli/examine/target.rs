//! The fuzz targets, and the check that each makes of a case.

use snakediff::internal::{Game, PropertyResult, differential, metamorphic, shrinks_soundly};

/// One for each file in `fuzz/fuzz_targets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Differential,
    Metamorphic,
    Parse,
    Shrink,
    FaultySubject,
}

impl Target {
    pub const ALL: [Self; 5] = [
        Self::Differential,
        Self::Metamorphic,
        Self::Parse,
        Self::Shrink,
        Self::FaultySubject,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Differential => "differential",
            Self::Metamorphic => "metamorphic",
            Self::Parse => "parse",
            Self::Shrink => "shrink",
            Self::FaultySubject => "planted",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    /// `planted` is examined as its mistake and `parse` as bytes, so here they stand for the usual one.
    pub fn property(self) -> fn(&Game<'_>) -> PropertyResult {
        match self {
            Self::Metamorphic => metamorphic,
            Self::Shrink => shrinks_soundly,
            Self::Differential | Self::Parse | Self::FaultySubject => differential,
        }
    }
}
