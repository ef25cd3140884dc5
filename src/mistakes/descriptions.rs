//! Each fault in words: what a program that has it does, and what to look for in the code.

use std::fmt;

use super::fault::Fault::{self, *};
use crate::case::Side;

/// The phrase completes the sentence "It behaves like a program that …".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            StartCellFree => "never marks the start cell as snake",
            AppleStays => "leaves an eaten apple on the board",
            TailMovesFirst | TailUnchecked => "frees the tail's cell before it checks the head",
            EatenCellFree => "clears the cell where it ate, so the head can cross it",
            EatenCellKeepsApple => "keeps the apple's mark on the cell where it ate",
            TailByNeighbour(_) => "moves the tail to the first adjacent snake cell",
            TailFollowsHeading => "moves the tail in the head's current direction",
            StopsAfterLastTurn { .. } => "stops at the last turn, though the snake is alive",
            TurnListOverrun { .. } => "crashes when the turns run out",
            TurnTableShort => "crashes on X = 10000",
            Board100Overflow => "crashes when N = 100",
            TooDeepRecursion { .. } => "recurses once a second, and crashes past second 1,000",
            TurnOneSecondEarly => "turns before the move of second X",
            TurnOneSecondLate => "turns one move too late",
            TurnTimesAsGaps => "reads X as the time since the previous turn",
            LeftRightSwapped => "swaps L and D",
            OneBadTurn(heading, side) => {
                return write!(f, "turns the wrong way on {side} when heading {heading}");
            }
            AlwaysTurns(Side::Left) => "never recognises D, and turns left every time",
            AlwaysTurns(Side::Right) => "never recognises L, and turns right every time",
            NeverTurns => "never turns",
            AppleAxesSwapped => "reads an apple as column, row",
            AppleZeroBased => "puts each apple one row down and one column right",
            NeverGrows => "never grows",
            NeverBites => "never notices that it hits itself",
            FatalSecondUncounted => "prints one less than the answer",
            OneSecondTooMany => "prints one more than the answer",
            MissingWall(heading) => {
                return write!(
                    f,
                    "does not check the {} wall, and wraps round",
                    heading.wall()
                );
            }
            WallMoved(..0) => "has no last row and no last column",
            WallMoved(_) => "has one row and one column too many",
            GivesUp(bound) => {
                return write!(
                    f,
                    "gives up at {} or the last turn, if later",
                    bound
                        .formula()
                        .map_or("some limit".into(), |second| format!("second {second}"))
                );
            }
            LoopTooShort(_) => "stops at some limit, even if turns are left",
        })
    }
}

impl Fault {
    /// Advice for a solver whose program behaves as if it had this fault.
    pub fn advice(self) -> &'static str {
        match self {
            StartCellFree => "Mark (1, 1) as part of the snake before the first move.",
            AppleStays => {
                "Remove the apple when the head enters its cell, or the snake grows on every visit."
            }
            TailMovesFirst | TailUnchecked => {
                "Check for a collision first and move the tail afterwards: running into the tail is fatal."
            }
            EatenCellFree => "A cell whose apple is eaten becomes snake, not empty.",
            EatenCellKeepsApple => {
                "A cell whose apple is eaten becomes snake. Look for == where = was meant."
            }
            TailByNeighbour(_) => {
                "Once the body touches itself the grid cannot tell which cell is next. Keep the body in order, in a queue."
            }
            TailFollowsHeading => {
                "The tail retraces the head's path, so it turns later than the head. Keep the body in a queue."
            }
            StopsAfterLastTurn { .. } => "Loop until the snake dies, not until the turns run out.",
            TurnListOverrun { .. } => "Check that a turn is left before you look at the next one.",
            TurnTableShort => "A table indexed by X needs 10001 entries.",
            Board100Overflow => {
                "With rows counted from 1 the board needs 101 of them, or 102 with the wall."
            }
            TooDeepRecursion { .. } => {
                "A game can last 10,000 seconds. Use a loop, or allow a deeper stack."
            }
            TurnOneSecondEarly => "The snake makes move number X first and turns afterwards.",
            TurnOneSecondLate => {
                "After move number X the snake turns at once. Move X + 1 goes the new way."
            }
            TurnTimesAsGaps => "X counts from the start of the game.",
            LeftRightSwapped => {
                "D is clockwise. Check the order of the direction table, and that rows count downwards."
            }
            OneBadTurn(..) => "Check what the code does for this heading and this letter.",
            AlwaysTurns(_) => {
                "Check how the letter is read and compared. It may still have a line break or a space on it."
            }
            NeverTurns => {
                "Check how the time and the letter of a turn are read and compared, and that the new heading is stored."
            }
            AppleAxesSwapped => {
                "An apple's row comes first. Check which of x and y is the row in each place."
            }
            AppleZeroBased => {
                "Apples are counted from 1. On a board counted from 0, subtract 1 from both numbers."
            }
            NeverGrows => {
                "Check that it finds the apple, and looks before the head's mark overwrites the cell."
            }
            NeverBites => {
                "Check the test for a collision with the body. Two cells must be compared by their rows and columns."
            }
            FatalSecondUncounted => {
                "The fatal second counts: advance the clock before you check for a collision."
            }
            OneSecondTooMany => {
                "The answer is the second of the fatal move. Check where the clock starts and where it goes up."
            }
            MissingWall(_) => {
                "Check all four bounds before you index the board. A negative index or a remainder wraps round silently."
            }
            WallMoved(_) => {
                "Rows and columns go from 1 to N, or from 0 to N - 1. Check < and <= in the test for the wall."
            }
            GivesUp(_) => {
                "Look for a made-up last turn or a limit on the loop. The snake can live N seconds after the last turn: loop until it dies."
            }
            LoopTooShort(_) => {
                "A game can last 10,000 seconds, and more than N² on a small board. Loop until the snake dies."
            }
        }
    }
}
