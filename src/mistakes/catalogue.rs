//! The mistakes' public names, and what is said about each.

use std::sync::LazyLock;

use super::Fault::{self, *};
use crate::case::Side;
use crate::trace::Heading;

#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: String,
    /// Completes "The program…".
    pub summary: String,
    /// What to look for in the code.
    pub advice: &'static str,
    pub fault: Fault,
}

pub fn catalogue() -> &'static [Mistake] {
    static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let single = SINGLE.iter().map(|&(name, fault, summary, advice)| Mistake {
            name: name.into(),
            summary: summary.into(),
            advice,
            fault,
        });
        single.chain(giving_up()).chain(bad_turns()).chain(missing_walls()).collect()
    });
    &CATALOGUE
}

pub fn named(name: &str) -> Option<&'static Mistake> {
    catalogue().iter().find(|mistake| mistake.name == name)
}

const SINGLE: &[(&str, Fault, &str, &str)] = &[
    (
        "start-cell-free",
        StartCellFree,
        "never marks the start cell as snake",
        "Mark (1, 1) as part of the snake before the first move.",
    ),
    (
        "apple-stays",
        AppleStays,
        "leaves an eaten apple on the board",
        "Remove the apple when the head enters its cell, or the snake grows on every visit.",
    ),
    (
        "tail-moves-first",
        TailMovesFirst,
        "frees the tail's cell before it checks the head",
        "Check for a collision first and move the tail afterwards: running into the tail is fatal.",
    ),
    (
        "eaten-cell-free",
        EatenCellFree,
        "clears the cell where it ate, so the head can cross it",
        "A cell whose apple is eaten becomes snake, not empty.",
    ),
    (
        "tail-by-neighbour",
        TailByNeighbour,
        "moves the tail to the first adjacent snake cell",
        "Once the body touches itself the grid cannot tell which cell is next. Keep the body in order, in a queue.",
    ),
    (
        "tail-follows-heading",
        TailFollowsHeading,
        "moves the tail in the head's current direction",
        "The tail retraces the head's path, so it turns later than the head. Keep the body in a queue.",
    ),
    (
        "stops-after-last-turn",
        StopsAfterLastTurn,
        "stops at the last turn, though the snake is alive",
        "Loop until the snake dies, not until the turns run out.",
    ),
    (
        "turn-list-overrun",
        TurnListOverrun { grace: 0 },
        "crashes when the turns run out",
        "Check that a turn is left before you look at the next one.",
    ),
    ("turn-table-short", TurnTableShort, "crashes on X = 10000", "A table indexed by X needs 10001 entries."),
    (
        "board-100-overflow",
        Board100Overflow,
        "crashes when N = 100",
        "With rows counted from 1 the board needs 101 of them, or 102 with the wall.",
    ),
    (
        "too-deep-recursion",
        TooDeepRecursion { depth: 1_000 },
        "recurses once a second, and crashes past second 1,000",
        "A game can last 10,000 seconds. Use a loop, or raise the recursion limit.",
    ),
    (
        "turn-one-second-early",
        TurnOneSecondEarly,
        "turns before the move of second X",
        "The snake makes move number X first and turns afterwards.",
    ),
    (
        "turn-times-as-gaps",
        TurnTimesAsGaps,
        "reads X as the time since the previous turn",
        "X counts from the start of the game.",
    ),
    (
        "left-right-swapped",
        LeftRightSwapped,
        "swaps L and D",
        "D is clockwise. Check the order of the direction table, and that rows count downwards.",
    ),
    (
        "apple-axes-swapped",
        AppleAxesSwapped,
        "reads an apple as column, row",
        "An apple's row comes first. Check which of x and y is the row in each place.",
    ),
    (
        "apple-zero-based",
        AppleZeroBased,
        "puts each apple one row down and one column right",
        "Apples are counted from 1. On a board counted from 0, subtract 1 from both numbers.",
    ),
    (
        "never-grows",
        NeverGrows,
        "never grows",
        "Look for the apple before the head's mark overwrites its cell.",
    ),
    (
        "fatal-second-uncounted",
        FatalSecondUncounted,
        "prints one less than the answer",
        "The fatal second counts: advance the clock before you check for a collision.",
    ),
];

fn giving_up() -> impl Iterator<Item = Mistake> {
    [
        ("100", "100", GivesUpAt100),
        ("n1", "N + 1", GivesUpAfterSide),
        ("nn", "N²", GivesUpAfterArea { extra: 0 }),
        ("nn1", "N² + 1", GivesUpAfterArea { extra: 1 }),
    ]
    .into_iter()
    .map(|(suffix, second, fault)| Mistake {
        name: format!("gives-up-early-{suffix}"),
        summary: format!("gives up at second {second} or the last turn, if later"),
        advice: "Look for a made-up last turn. The snake can live N seconds past the real one, however late that is: loop until it dies.",
        fault,
    })
}

fn bad_turns() -> impl Iterator<Item = Mistake> {
    let both_sides = |heading| [(heading, Side::Left), (heading, Side::Right)];
    Heading::CLOCKWISE.into_iter().flat_map(both_sides).map(|(heading, side)| Mistake {
        name: format!("one-bad-turn-{heading}-{side}").to_lowercase(),
        summary: format!("turns the wrong way on {side} when heading {heading}"),
        advice: "Check that one branch of the code that turns.",
        fault: OneBadTurn(heading, side),
    })
}

fn missing_walls() -> impl Iterator<Item = Mistake> {
    Heading::CLOCKWISE.into_iter().map(|heading| Mistake {
        name: format!("missing-wall-{}", heading.wall()),
        summary: format!("does not check the {} wall, and wraps round", heading.wall()),
        advice: "Check all four bounds before you index the board. A negative index or a remainder wraps round silently.",
        fault: MissingWall(heading),
    })
}
