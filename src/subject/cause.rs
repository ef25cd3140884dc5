//! What went wrong in a failing game, where the library can tell more than "the answer is wrong".

use std::fmt;

use crate::panics::Panic;
use crate::relations::BrokenRelation;
use crate::violation::Violation;
use crate::watchdog::StallCause;

/// The cause of a [`Failure`](super::Failure).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The subject's game broke a rule.
    Violation(Violation),
    /// Every engine differs from the referee in the same way, so the referee may be the one that breaks this rule.
    DisputedViolation(Violation),
    BrokenRelation(BrokenRelation),
    Panic(Panic),
    /// The subject hung, or killed the process.
    Stall(StallCause),
    /// A mistake of the catalogue crashed.
    SimulatedCrash(SimulatedCrash),
    /// Another cause, with the names of the engines that it was seen in.
    InEngines(String, Box<Cause>),
    /// The shrinker broke one of its own promises, which the text describes.
    ShrinkerFault(String),
}

impl Cause {
    /// Why the game never finished, if the subject hung or killed the process.
    pub fn stall(&self) -> Option<StallCause> {
        match self {
            Self::Stall(cause) => Some(*cause),
            Self::InEngines(_, cause) => cause.stall(),
            _ => None,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Violation(violation) => violation.fmt(f),
            Self::DisputedViolation(violation) => write!(f, "by the referee, {violation}"),
            Self::BrokenRelation(relation) => relation.fmt(f),
            Self::Panic(panic) => panic.fmt(f),
            Self::Stall(cause) => cause.fmt(f),
            Self::SimulatedCrash(crash) => crash.fmt(f),
            Self::InEngines(names, cause) => write!(f, "{names}: {cause}"),
            Self::ShrinkerFault(fault) => fault.fmt(f),
        }
    }
}

/// The kinds of crash that a diagnosis tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    /// The stack ran out.
    TooDeep,
    /// A bad index or key, or a look into an empty collection.
    BadLookup,
    /// The crash came with no reason, as a bare signal does. It may be of any kind.
    Unexplained,
    /// The crash came with a reason, which is none of the above.
    Other,
}

/// Why a program that has one of the catalogue's mistakes would crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimulatedCrash {
    PastTheTurns,
    NoPlaceForTime,
    NoRoomForBoard,
    TooDeep,
}

impl SimulatedCrash {
    pub fn kind(self) -> CrashKind {
        match self {
            Self::TooDeep => CrashKind::TooDeep,
            _ => CrashKind::BadLookup,
        }
    }
}

impl fmt::Display for SimulatedCrash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PastTheTurns => "it reads past the end of the turn list",
            Self::NoPlaceForTime => "its turn table has no place for X = 10000",
            Self::NoRoomForBoard => "its board has no room for N = 100",
            Self::TooDeep => "it recurses too deep",
        })
    }
}

/// The sign that a failure does not come from its case alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flakiness {
    /// The case passed when it was played again on a new thread.
    PassesAlone,
    /// The case failed in another way when it was played again, or a case that had passed now failed.
    ChangesWhenReplayed,
}

impl fmt::Display for Flakiness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self {
            Self::PassesAlone => "this case passes alone",
            Self::ChangesWhenReplayed => "the same cases give other results",
        };
        write!(
            f,
            "Played again, {sign}. The failure depends on earlier games in the same process, or on chance."
        )
    }
}
