//! Situations: the features of a whole game that a person would name, such as "a turn on an apple".
//!
//! The `check` command counts them, `audit` lists those that a set of cases lacks, and a diagnosis uses them as the
//! terms of a condition. `survey.rs` finds them in a game.

use std::fmt;

/// Whether a situation is a way to end, something that happens during play, or a limit of the problem that is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SituationGroup {
    Ending,
    Play,
    Limit,
}

/// Declares the enum `Situation` from a table, which gives each variant its group and its English.
macro_rules! situations {
    ($($group:ident { $($name:ident => $phrase:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation { $($($name,)*)* }

        impl Situation {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            /// The situation's position in [`Self::ALL`].
            pub fn index(self) -> usize {
                self as usize
            }

            pub fn group(self) -> SituationGroup {
                match self { $($(Self::$name => SituationGroup::$group,)*)* }
            }
        }

        impl fmt::Display for Situation {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $($(Self::$name => $phrase,)*)* })
            }
        }
    };
}

// The command prints these phrases in a table whose cells are 28 columns wide.
situations! {
    Ending {
        TopWall => "the top wall",
        RightWall => "the right wall",
        BottomWall => "the bottom wall",
        LeftWall => "the left wall",
        Body => "the body",
        Tail => "the tail",
        StartCell => "the tail, on the start cell",
    }
    Play {
        FullBoard => "a full board",
        TouchesItself => "a body that touches itself",
        GrazesTail => "a cell the tail just left",
        ReturnsToEatenCell => "a return to an eaten cell",
        ReturnsToStart => "a return to the start cell",
        DiesOnEatenCell => "death on an eaten cell",
        DiesBeforeTurning => "death before any turn",
        DiesRightAfterTurn => "death right after a turn",
        DiesRightAfterApple => "death right after an apple",
        ConsecutiveTurns => "turns in consecutive seconds",
        TurnOnApple => "a turn on an apple",
        TurnInFatalSecond => "a turn in the fatal second",
        TurnsAfterDeath => "turns after death",
        FullCircleLeft => "a full circle to the left",
        FullCircleRight => "a full circle to the right",
        AppleAfterLastTurn => "an apple after the last turn",
        AppleOnLastRow => "an apple on row N",
        AppleOnLastColumn => "an apple on column N",
        AppleInFarCorner => "an apple on (N, N)",
        AppleInLowerCorner => "an apple on (N, 1)",
        UneatenApples => "uneaten apples",
        LongLifeOnTinyBoard => "100+ seconds with N ≤ 3",
        OutlivesArea => "more than N² + 1 seconds",
        LongRunAfterLastTurn => "50+ seconds after last turn",
        LargeBoard => "N over 64",
        LongSnake => "a snake of 30+ cells",
        VeryLongSnake => "a snake of 64+ cells",
        LongGame => "more than 1,000 seconds",
        LateApple => "an apple after second 1,000",
        LastStretch => "more than 9,000 seconds",
    }
    Limit {
        SmallestBoard => "N = 2",
        LargestBoard => "N = 100",
        NoApples => "K = 0",
        MostApples => "K = 100",
        OneTurn => "L = 1",
        MostTurns => "L = 100",
        AllTurnsTaken => "100 turns taken",
        LatestTurn => "X = 10000",
        LongestSnake => "a snake of 101 cells",
        LongestGame => "a game of 10,000 seconds",
    }
}

/// A set of situations, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situations(u64);

impl Situations {
    /// Adds `situation` to the set if `holds` is true.
    pub fn add_if(&mut self, situation: Situation, holds: bool) {
        self.0 |= u64::from(holds) << situation.index();
    }

    pub fn contains(self, situation: Situation) -> bool {
        self.0 & (1 << situation.index()) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Situation> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = *Situation::ALL.get(bits.trailing_zeros() as usize)?;
            bits ^= 1 << lowest.index();
            Some(lowest)
        })
    }
}
