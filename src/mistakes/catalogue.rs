//! The list of mistakes. Their names are printed in reports and in JSON, so a name never changes.

use std::fmt;
use std::sync::LazyLock;

use super::Fault::{self, *};
use super::fault::LoopBound;
use crate::case::Side;
use crate::trace::Heading::{Down, Left, Right, Up};

/// A mistake that solvers make, under its public name.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: &'static str,
    /// The usual form of the mistake.
    pub fault: Fault,
    /// `fault` and its variants, such as the same limit tested with `<` and with `<=`.
    pub forms: Vec<Fault>,
}

/// Each mistake's name and usual form. Of two mistakes that give the same answers, the commoner comes first.
const NAMES: &[(&str, Fault)] = &[
    ("start-cell-free", StartCellFree),
    ("apple-stays", AppleStays),
    ("tail-moves-first", TailMovesFirst),
    ("eaten-cell-free", EatenCellFree),
    (
        "tail-by-neighbour",
        TailByNeighbour([Right, Down, Left, Up]),
    ),
    ("tail-follows-heading", TailFollowsHeading),
    ("stops-after-last-turn", StopsAfterLastTurn { grace: 0 }),
    ("turn-list-overrun", TurnListOverrun { grace: 0 }),
    ("turn-table-short", TurnTableShort),
    ("board-100-overflow", Board100Overflow),
    ("too-deep-recursion", TooDeepRecursion { depth: 1_000 }),
    ("turn-one-second-early", TurnOneSecondEarly),
    ("turn-times-as-gaps", TurnTimesAsGaps),
    ("left-right-swapped", LeftRightSwapped),
    ("apple-axes-swapped", AppleAxesSwapped),
    ("apple-zero-based", AppleZeroBased),
    ("never-grows", NeverGrows),
    ("fatal-second-uncounted", FatalSecondUncounted),
    ("gives-up-early-100", GivesUp(LoopBound::new(100, 0, 0))),
    ("gives-up-early-n1", GivesUp(LoopBound::new(1, 1, 0))),
    ("gives-up-early-nn", GivesUp(LoopBound::new(0, 0, 1))),
    ("gives-up-early-nn1", GivesUp(LoopBound::new(1, 0, 1))),
    ("one-bad-turn-up-l", OneBadTurn(Up, Side::Left)),
    ("one-bad-turn-up-d", OneBadTurn(Up, Side::Right)),
    ("one-bad-turn-right-l", OneBadTurn(Right, Side::Left)),
    ("one-bad-turn-right-d", OneBadTurn(Right, Side::Right)),
    ("one-bad-turn-down-l", OneBadTurn(Down, Side::Left)),
    ("one-bad-turn-down-d", OneBadTurn(Down, Side::Right)),
    ("one-bad-turn-left-l", OneBadTurn(Left, Side::Left)),
    ("one-bad-turn-left-d", OneBadTurn(Left, Side::Right)),
    ("missing-wall-top", MissingWall(Up)),
    ("missing-wall-right", MissingWall(Right)),
    ("missing-wall-bottom", MissingWall(Down)),
    ("missing-wall-left", MissingWall(Left)),
    ("never-bites", NeverBites),
    ("eaten-cell-keeps-apple", EatenCellKeepsApple),
    ("always-turns-left", AlwaysTurns(Side::Left)),
    ("always-turns-right", AlwaysTurns(Side::Right)),
    ("never-turns", NeverTurns),
    ("turn-one-second-late", TurnOneSecondLate),
    ("wall-too-near", WallMoved(-1)),
    ("wall-too-far", WallMoved(1)),
    ("one-second-too-many", OneSecondTooMany),
    ("gives-up-early-other", GivesUp(LoopBound::new(99, 0, 0))),
    ("loop-too-short", LoopTooShort(LoopBound::new(99, 0, 0))),
];

impl Mistake {
    /// The environment variable that names the mistake of the `planted` fuzz target.
    pub const PLANTED_VARIABLE: &str = "SNAKEDIFF_MISTAKE";

    /// The whole catalogue.
    pub fn all() -> &'static [Self] {
        static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
            NAMES
                .iter()
                .map(|&(name, fault)| Mistake {
                    name,
                    fault,
                    forms: forms(fault),
                })
                .collect()
        });
        &CATALOGUE
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|mistake| mistake.name == name)
    }

    /// The mistake of the `planted` fuzz target, which is `start-cell-free` unless [`Self::PLANTED_VARIABLE`] is set.
    pub fn planted() -> Result<&'static Self, UnknownMistake> {
        let value = std::env::var_os(Self::PLANTED_VARIABLE).filter(|value| !value.is_empty());
        let name = value.map_or("start-cell-free".into(), |value| {
            value.to_string_lossy().into_owned()
        });
        Self::named(&name).ok_or(UnknownMistake(name))
    }
}

/// The error of [`Mistake::planted`], with the name that the catalogue does not have.
#[derive(Debug)]
pub struct UnknownMistake(pub String);

impl fmt::Display for UnknownMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variable, name) = (Mistake::PLANTED_VARIABLE, &self.0);
        write!(
            f,
            "{variable} is \"{name}\", which `snakediff mistakes` does not list"
        )
    }
}

/// All the variants of a mistake whose usual form is `fault`.
fn forms(fault: Fault) -> Vec<Fault> {
    match fault {
        // The next turn is looked up before the move, or after it.
        TurnListOverrun { .. } => (0..=1).map(|grace| TurnListOverrun { grace }).collect(),
        StopsAfterLastTurn { .. } => (0..=1).map(|grace| StopsAfterLastTurn { grace }).collect(),
        // The frames around the recursion count towards the limit.
        TooDeepRecursion { depth } => (depth - 10..=depth)
            .rev()
            .map(|depth| TooDeepRecursion { depth })
            .collect(),
        TailByNeighbour(usual) => {
            let orders =
                (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| usual[code >> shift & 3]));
            orders
                .filter(|order| usual.iter().all(|way| order.contains(way)))
                .map(TailByNeighbour)
                .collect()
        }
        GivesUp(bound) if bound.formula().is_none() => LoopBound::common()
            .filter(|&bound| bound.formula().is_none())
            .map(GivesUp)
            .collect(),
        TailMovesFirst => vec![TailMovesFirst, TailUnchecked],
        LoopTooShort(_) => LoopBound::common().map(LoopTooShort).collect(),
        _ => vec![fault],
    }
}
