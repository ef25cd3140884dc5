//! The fuzz targets, and the check that each runs on a case. The commands use this to replay a fuzzer's input with the
//! check that it failed.

use snakediff::internal::{Game, PropertyResult, differential, metamorphic, shrinks_soundly};

/// A fuzz target. There is one variant for each file in `fuzz/fuzz_targets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Differential,
    Metamorphic,
    Parse,
    Shrink,
    Planted,
}

impl Target {
    pub const ALL: [Self; 5] = [
        Self::Differential,
        Self::Metamorphic,
        Self::Parse,
        Self::Shrink,
        Self::Planted,
    ];

    /// The target's name in `cargo fuzz` and in `--target`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Differential => "differential",
            Self::Metamorphic => "metamorphic",
            Self::Parse => "parse",
            Self::Shrink => "shrink",
            Self::Planted => "planted",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    /// The check that the target runs on a game. `planted` is examined as a mistake and `parse` on raw bytes, so these
    /// two have no check of their own and fall back to the differential one.
    pub fn property(self) -> fn(&Game<'_>) -> PropertyResult {
        match self {
            Self::Metamorphic => metamorphic,
            Self::Shrink => shrinks_soundly,
            Self::Differential | Self::Parse | Self::Planted => differential,
        }
    }
}
