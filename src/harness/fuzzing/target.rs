//! The fuzz targets, and the check that each makes of a case.

use super::shrinker::ShrinkerCheck;
use crate::harness::mistakes::{self, Mistake, Planted};
use crate::harness::oracle::{Checks, CrossCheck};
use crate::harness::subject::Subject;

/// One for each file in `fuzz/fuzz_targets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Target {
    Differential,
    Metamorphic,
    Parse,
    Shrink,
    Planted,
}

impl Target {
    pub(crate) const ALL: [Self; 5] =
        [Self::Differential, Self::Metamorphic, Self::Parse, Self::Shrink, Self::Planted];

    pub(crate) fn name(self) -> &'static str {
        ["differential", "metamorphic", "parse", "shrink", "planted"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    pub(crate) fn subject(self) -> Result<Box<dyn Subject + Send>, String> {
        Ok(match self {
            Self::Differential | Self::Parse => Box::new(CrossCheck::new(Checks::LockStep)),
            Self::Metamorphic => Box::new(CrossCheck::new(Checks::Relations)),
            Self::Shrink => Box::new(ShrinkerCheck::default()),
            Self::Planted => Box::new(Planted::new(planted_mistake()?.fault)),
        })
    }

    /// The flags that make `repro` run this target's check.
    pub(crate) fn flags(self) -> String {
        match planted_mistake() {
            Ok(mistake) if self == Self::Planted => format!("--mistake {}", mistake.name),
            _ => format!("--target {}", self.name()),
        }
    }
}

pub fn planted_mistake() -> Result<&'static Mistake, String> {
    let name = std::env::var_os("SNAKEDIFF_MISTAKE")
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "start-cell-free".into());
    let name = name.to_string_lossy();
    mistakes::named(&name)
        .ok_or_else(|| format!("SNAKEDIFF_MISTAKE is {name:?}, which `snakediff mistakes` does not list"))
}
