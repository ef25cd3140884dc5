//! The fuzz targets, and the check that each makes of a case.

use snakediff::Case;
use snakediff::internal::{
    Holds, Mistake, PLANTED_VARIABLE, differential, metamorphic, planted_mistake, shrinks_soundly,
};

use crate::words::Message;

/// One for each file in `fuzz/fuzz_targets`.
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

    /// `planted` is examined as its mistake and `parse` as bytes, so here they stand for the usual one.
    pub fn property(self) -> fn(&Case) -> Holds {
        match self {
            Self::Metamorphic => metamorphic,
            Self::Shrink => shrinks_soundly,
            Self::Differential | Self::Parse | Self::Planted => differential,
        }
    }
}

pub fn mistake_of_planted_target() -> Result<&'static Mistake, Message> {
    planted_mistake(std::env::var_os(PLANTED_VARIABLE))
}
