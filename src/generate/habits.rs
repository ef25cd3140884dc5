//! The pilot's habits, redrawn for each case (swarm testing).
//!
//! A pilot who decided everything afresh each second would play the same average game every
//! time. Habits make one game all apples and the next all turns.

use super::Choices;
use crate::case::Side;

/// The first choice of a case is one of this many themes. A few are the costly extremes.
pub const THEMES: u32 = 1024;

/// How far the snake goes between turns.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Twitch,
    Stroll,
    Roam,
    /// Now a full leg, now a random one.
    Lunge,
    /// As far as it can, which circles the edge.
    Sweep,
    /// To and fro, row by row, which fills the board.
    Mow,
    /// Rings that just miss its tail.
    Coil,
}

#[derive(Clone, Copy)]
pub enum TurnStyle {
    Random,
    Always(Side),
    Mostly(Side),
    Zigzag,
}

/// How a ring compares with the snake that runs round it.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// One cell longer: the head takes the cell that the tail has just left.
    Graze,
    /// Just as long: the head meets the tail.
    Exact,
    /// Shorter: the head meets the body.
    Tight,
}

/// What the snake does when its cruise is over. If it survives that, it goes straight on.
#[derive(Clone, Copy)]
pub enum Finale {
    Coast,
    /// One more turn, wherever it leads.
    Swerve,
    /// Curls and eats until it can bite itself.
    Hunt,
    /// Makes the answer depend on the snake's exact length, and so on every apple before.
    Ring(Fit),
}

pub struct Habits {
    pub size: u8,
    /// The turns of the cruise.
    pub turns: usize,
    pub gait: Gait,
    pub turn_style: TurnStyle,
    /// The apples of the cruise, at most.
    pub apples: usize,
    /// Fewer new cells than this lie between two apples.
    pub apple_spacing: u32,
    /// An apple also lies wherever the snake comes up against the wall.
    pub apples_at_walls: bool,
    pub turns_before_apples: usize,
    pub finale: Finale,
}

impl Habits {
    pub fn draw(theme: u32, choices: &mut impl Choices) -> Self {
        let mut habits = Self::everyday(choices);
        match THEMES - 1 - theme {
            0 => habits.marathon(100, Finale::Coast),
            1 => habits.marathon(choices.within(94..=99), habits.finale),
            2..=3 => habits.feast(choices.within_one_of(&[11..=16, 11..=100]), 100, choices),
            4..=7 => habits.feast(choices.within(4..=10), 100, choices),
            8..=13 => habits.feast(choices.within(12..=40), choices.within(25..=99), choices),
            14..=19 => habits.trek(choices),
            20..=31 => habits.tour(choices),
            32..=43 => habits.confinement(choices),
            _ => {}
        }
        habits
    }

    fn everyday(choices: &mut impl Choices) -> Self {
        use {Finale::*, Fit::*, Gait::*, Side::*, TurnStyle::*};

        // A fuzzer starts with inputs of a few bytes, so what matters most is drawn first.
        let finale = choices.one_of(&[
            Coast,
            Coast,
            Swerve,
            Hunt,
            Hunt,
            Ring(Exact),
            Ring(Exact),
            Ring(Graze),
            Ring(Graze),
            Ring(Tight),
        ]);
        let size = choices.within_one_of(&[
            2..=2,
            2..=3,
            3..=3,
            3..=4,
            4..=4,
            4..=5,
            5..=6,
            5..=7,
            6..=9,
            7..=10,
            9..=12,
            11..=14,
            11..=20,
            4..=8,
            21..=99,
            100..=100,
        ]);
        let mut turns = choices.within_one_of(&[
            0..=0,
            0..=1,
            1..=2,
            1..=3,
            2..=4,
            3..=6,
            4..=8,
            1..=8,
            6..=12,
            8..=16,
            12..=30,
            30..=110,
        ]);
        let gait = choices.one_of(&[Twitch, Stroll, Stroll, Roam, Roam, Lunge, Sweep, Mow, Coil]);
        if size > 20 && !matches!(gait, Twitch | Stroll | Coil) {
            // Long legs on a large board are what the themes are for.
            turns %= 7;
        }
        let turns = turns.min(100);
        Self {
            size: size as u8,
            turns: turns as usize,
            gait,
            turn_style: choices.one_of(&[
                Random,
                Random,
                Zigzag,
                Always(Right),
                Always(Left),
                Mostly(Right),
                Mostly(Left),
            ]),
            apples: choices.within_one_of(&[0..=0, 1..=3, 2..=5, 3..=8, 4..=16, 100..=100])
                as usize,
            apple_spacing: choices.one_of(&[1, 1, 2, 3, 6, 16]),
            apples_at_walls: choices.one_in(4),
            turns_before_apples: if choices.one_in(4) {
                choices.within(0..=turns) as usize
            } else {
                0
            },
            finale,
        }
    }

    /// Round the edge of the largest board, into the last seconds that a game can have.
    fn marathon(&mut self, turns: u32, finale: Finale) {
        (self.size, self.gait, self.turns, self.finale) =
            (100, Gait::Sweep, turns as usize, finale);
    }

    /// An apple on every cell, until the board is full or the apples run out.
    fn feast(&mut self, size: u32, apples: u32, choices: &mut impl Choices) {
        (self.size, self.apples) = (size as u8, apples as usize);
        self.turns = (2 * (apples / size) + choices.within(2..=4)) as usize;
        (self.gait, self.apple_spacing, self.turns_before_apples) = (Gait::Mow, 1, 0);
    }

    /// The far edges and corners of a large board, where tables end, with every apple made to count.
    fn tour(&mut self, choices: &mut impl Choices) {
        self.size = choices.within_one_of(&[100..=100, 100..=100, 21..=99]) as u8;
        self.turns = choices.within(1..=6) as usize;
        self.gait = choices.one_of(&[Gait::Sweep, Gait::Lunge]);
        (
            self.apples,
            self.apple_spacing,
            self.apples_at_walls,
            self.turns_before_apples,
        ) = (60, 64, true, 0);
        self.finale = Finale::Ring(choices.one_of(&[Fit::Exact, Fit::Exact, Fit::Graze]));
    }

    /// A long life on a tiny board, with a snake long enough to meet itself at the end of it.
    fn confinement(&mut self, choices: &mut impl Choices) {
        self.size = choices.one_of(&[3, 3, 3, 4]);
        self.turns = choices.within(60..=98) as usize;
        self.gait = choices.one_of(&[Gait::Sweep, Gait::Sweep, Gait::Lunge]);
        (self.apples, self.apple_spacing, self.turns_before_apples) =
            (choices.within(2..=6) as usize, 1, 0);
    }

    /// Thousands of seconds all over a large board.
    fn trek(&mut self, choices: &mut impl Choices) {
        self.size = choices.within_one_of(&[21..=99, 100..=100]) as u8;
        self.turns = choices.within(30..=100) as usize;
        self.gait = choices.one_of(&[Gait::Roam, Gait::Lunge]);
        self.apple_spacing *= choices.one_of(&[1, 16]);
    }
}
