//! The fuzz targets, and the check that each makes of a case.

use snakediff::internal::{
    Mistake, PLANTED_VARIABLE, Planted, Property, Subject, differential, metamorphic,
    planted_mistake, shrinks_soundly,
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

    pub fn subject(self) -> Result<Box<dyn Subject + Send>, Message> {
        Ok(match self {
            Self::Differential | Self::Parse => Box::new(Property(differential)),
            Self::Metamorphic => Box::new(Property(metamorphic)),
            Self::Shrink => Box::new(Property(shrinks_soundly)),
            Self::Planted => Box::new(Planted::new(mistake_of_planted_target()?.fault)),
        })
    }
}

pub fn mistake_of_planted_target() -> Result<&'static Mistake, Message> {
    planted_mistake(std::env::var_os(PLANTED_VARIABLE))
}
