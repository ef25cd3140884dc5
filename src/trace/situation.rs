//! The things that can happen in a game, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Ending,
    Play,
    Limit,
}

macro_rules! situations {
    ($($group:ident { $($name:ident,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation { $($($name,)*)* }

        impl Situation {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            /// Its place in [`Self::ALL`].
            pub fn index(self) -> usize {
                self as usize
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

/// A set of situations, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situations(u64);

impl Situations {
    /// Adds `situation` if it `holds`.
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
