//! The mistakes' public names, and what is said about each.

use std::sync::LazyLock;

use super::Fault::{self, *};
use super::fault::Bound;
use crate::harness::case::Side;
use crate::harness::trace::Heading;

#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: String,
    /// Completes "It behaves like a program that…".
    pub summary: String,
    /// What to look for in the code.
    pub advice: &'static str,
    /// Its usual form.
    pub fault: Fault,
    /// That form, and the same slip as it comes out in differently written programs.
    pub forms: Vec<Fault>,
}

impl Mistake {
    fn new(name: impl ToString, fault: Fault, summary: impl ToString, advice: &'static str) -> Self {
        Self { name: name.to_string(), summary: summary.to_string(), advice, fault, forms: forms(fault) }
    }
}

/// Of two mistakes that look the same from outside, the commoner comes first.
pub fn catalogue() -> &'static [Mistake] {
    static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let rows = |rows: &'static [Row]| {
            rows.iter().map(|&(name, fault, summary, advice)| Mistake::new(name, fault, summary, advice))
        };
        rows(COMMON).chain(giving_up()).chain(bad_turns()).chain(missing_walls()).chain(rows(RARER)).collect()
    });
    &CATALOGUE
}

fn forms(fault: Fault) -> Vec<Fault> {
    match fault {
        // The next turn is looked up before the move, or after it.
        TurnListOverrun { .. } => (0..=1).map(|grace| TurnListOverrun { grace }).collect(),
        StopsAfterLastTurn { .. } => (0..=1).map(|grace| StopsAfterLastTurn { grace }).collect(),
        // The frames around the recursion count towards the limit.
        TooDeepRecursion { depth } => {
            (depth - 10..=depth).rev().map(|depth| TooDeepRecursion { depth }).collect()
        }
        TailByNeighbour(usual) => {
            let orders = (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| usual[code >> shift & 3]));
            orders.filter(|order| usual.iter().all(|way| order.contains(way))).map(TailByNeighbour).collect()
        }
        GivesUp(bound) if !is_named(bound) => {
            Bound::common().filter(|&bound| !is_named(bound)).map(GivesUp).collect()
        }
        TailMovesFirst => vec![TailMovesFirst, TailUnchecked],
        LoopTooShort(_) => Bound::common().map(LoopTooShort).collect(),
        _ => vec![fault],
    }
}

pub fn named(name: &str) -> Option<&'static Mistake> {
    catalogue().iter().find(|mistake| mistake.name == name)
}

/// The name, the fault, the summary and the advice.
type Row = (&'static str, Fault, &'static str, &'static str);

const COMMON: &[Row] = &[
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
        TailByNeighbour([Heading::Right, Heading::Down, Heading::Left, Heading::Up]),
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
        StopsAfterLastTurn { grace: 0 },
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
        "A game can last 10,000 seconds. Use a loop, or allow a deeper stack.",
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
        "Check that it finds the apple, and looks before the head's mark overwrites the cell.",
    ),
    (
        "fatal-second-uncounted",
        FatalSecondUncounted,
        "prints one less than the answer",
        "The fatal second counts: advance the clock before you check for a collision.",
    ),
];

const RARER: &[Row] = &[
    (
        "never-bites",
        NeverBites,
        "never notices that it hits itself",
        "Check the test for a collision with the body. Two cells must be compared by their rows and columns.",
    ),
    (
        "eaten-cell-keeps-apple",
        EatenCellKeepsApple,
        "keeps the apple's mark on the cell where it ate",
        "A cell whose apple is eaten becomes snake. Look for == where = was meant.",
    ),
    (
        "always-turns-left",
        AlwaysTurns(Side::Left),
        "never recognises D, and turns left every time",
        "Check how the letter is read and compared. It may still have a line break or a space on it.",
    ),
    (
        "always-turns-right",
        AlwaysTurns(Side::Right),
        "never recognises L, and turns right every time",
        "Check how the letter is read and compared. It may still have a line break or a space on it.",
    ),
    (
        "never-turns",
        NeverTurns,
        "never turns",
        "Check how the time and the letter of a turn are read and compared, and that the new heading is stored.",
    ),
    (
        "turn-one-second-late",
        TurnOneSecondLate,
        "turns one move too late",
        "After move number X the snake turns at once. Move X + 1 goes the new way.",
    ),
    (
        "wall-too-near",
        WallMoved(-1),
        "has no last row and no last column",
        "Rows and columns go from 1 to N, or from 0 to N - 1. Check < and <= in the test for the wall.",
    ),
    (
        "wall-too-far",
        WallMoved(1),
        "has one row and one column too many",
        "Rows and columns go from 1 to N, or from 0 to N - 1. Check < and <= in the test for the wall.",
    ),
    (
        "one-second-too-many",
        OneSecondTooMany,
        "prints one more than the answer",
        "The answer is the second of the fatal move. Check where the clock starts and where it goes up.",
    ),
    (
        "gives-up-early-other",
        GivesUp(Bound::new(99, 0, 0)),
        "gives up at some limit or the last turn, if later",
        KEEP_GOING,
    ),
    (
        "loop-too-short",
        LoopTooShort(Bound::new(99, 0, 0)),
        "stops at some limit, even if turns are left",
        "A game can last 10,000 seconds, and more than N² on a small board. Loop until the snake dies.",
    ),
];

const KEEP_GOING: &str = "Look for a made-up last turn or a limit on the loop. The snake can live N seconds after the last turn: loop until it dies.";

/// The bounds that have a name of their own, with the suffix and the words for each.
const NAMED_BOUNDS: [(&str, &str, Bound); 4] = [
    ("100", "100", Bound::new(100, 0, 0)),
    ("n1", "N + 1", Bound::new(1, 1, 0)),
    ("nn", "N²", Bound::new(0, 0, 1)),
    ("nn1", "N² + 1", Bound::new(1, 0, 1)),
];

fn is_named(bound: Bound) -> bool {
    NAMED_BOUNDS.iter().any(|named| named.2 == bound)
}

fn giving_up() -> impl Iterator<Item = Mistake> {
    NAMED_BOUNDS.into_iter().map(|(suffix, second, bound)| {
        let summary = format!("gives up at second {second} or the last turn, if later");
        Mistake::new(format!("gives-up-early-{suffix}"), GivesUp(bound), summary, KEEP_GOING)
    })
}

fn bad_turns() -> impl Iterator<Item = Mistake> {
    let both_sides = |heading| [(heading, Side::Left), (heading, Side::Right)];
    Heading::CLOCKWISE.into_iter().flat_map(both_sides).map(|(heading, side)| {
        Mistake::new(
            format!("one-bad-turn-{heading}-{side}").to_lowercase(),
            OneBadTurn(heading, side),
            format!("turns the wrong way on {side} when heading {heading}"),
            "Check what the code does for this heading and this letter.",
        )
    })
}

fn missing_walls() -> impl Iterator<Item = Mistake> {
    Heading::CLOCKWISE.into_iter().map(|heading| {
        Mistake::new(
            format!("missing-wall-{}", heading.wall()),
            MissingWall(heading),
            format!("does not check the {} wall, and wraps round", heading.wall()),
            "Check all four bounds before you index the board. A negative index or a remainder wraps round silently.",
        )
    })
}
