//! The things that can happen in a game, by name.

use enumflags2::{BitFlags, bitflags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Ending,
    Play,
    Limit,
}

macro_rules! situations {
    ($($group:ident { $($name:ident,)* })*) => {
        #[bitflags]
        #[repr(u64)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation { $($($name,)*)* }

        impl Situation {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            /// Its place in [`Self::ALL`].
            pub fn index(self) -> usize {
                (self as u64).trailing_zeros() as usize
            }

            pub fn group(self) -> Group {
                match self { $($(Self::$name => Group::$group,)*)* }
            }
        }
    };
}

situations! {
    Ending {
        TopWall,
        RightWall,
        BottomWall,
        LeftWall,
        Body,
        Tail,
        StartCell,
    }
    Play {
        FullBoard,
        TouchesItself,
        GrazesTail,
        ReturnsToEatenCell,
        ReturnsToStart,
        DiesOnEatenCell,
        DiesBeforeTurning,
        DiesRightAfterTurn,
        DiesRightAfterApple,
        ConsecutiveTurns,
        TurnOnApple,
        TurnInFatalSecond,
        TurnsAfterDeath,
        FullCircleLeft,
        FullCircleRight,
        AppleAfterLastTurn,
        AppleOnLastRow,
        AppleOnLastColumn,
        AppleInFarCorner,
        AppleInLowerCorner,
        UneatenApples,
        LongLifeOnTinyBoard,
        OutlivesArea,
        LongRunAfterLastTurn,
        LargeBoard,
        LongSnake,
        VeryLongSnake,
        LongGame,
        LateApple,
        LastStretch,
    }
    Limit {
        SmallestBoard,
        LargestBoard,
        NoApples,
        MostApples,
        OneTurn,
        MostTurns,
        AllTurnsTaken,
        LatestTurn,
        LongestSnake,
        LongestGame,
    }
}

pub type Situations = BitFlags<Situation>;
