//! The first step of a guided case: chooses the pilot's habits for that case. This is swarm testing.
//!
//! A pilot that decided everything afresh in each second would play the same average game every time. Habits make one
//! game all apples and the next all turns. A game has two phases: the *cruise*, in which the snake avoids death, and
//! the *finale*, in which it may seek it.

use super::Choices;
use crate::case::Side;

/// The first choice of a case is its *theme*, a number below this. Most themes give everyday habits. The last few
/// select the extreme games, which are expensive to play.
pub const THEMES: u32 = 1024;

/// How far the snake goes between turns.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    /// One or two cells.
    Twitch,
    /// Up to six cells.
    Stroll,
    /// Any distance that the board allows.
    Roam,
    /// All the way to the wall about half of the time, and otherwise any distance.
    Lunge,
    /// Always to the wall, which makes the snake circle the edge.
    Sweep,
    /// To and fro, row by row, which fills the board.
    Mow,
    /// One or two cells, and then a ring that just misses the tail.
    Coil,
}

/// How the snake chooses between left and right.
#[derive(Clone, Copy)]
pub enum TurnStyle {
    Random,
    Always(Side),
    Mostly(Side),
    Zigzag,
}

/// How long a ring-shaped path is, compared with the snake that runs round it.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// The ring is one cell longer, so the head takes the cell that the tail has just left.
    Graze,
    /// The ring is just as long, so the head hits the tail.
    Exact,
    /// The ring is shorter, so the head hits the body.
    Tight,
}

/// What the snake does when its cruise is over. If it survives that, it goes straight on.
#[derive(Clone, Copy)]
pub enum Finale {
    /// The snake only goes straight on.
    Coast,
    /// The snake takes one more turn, wherever that leads.
    Swerve,
    /// The snake curls and eats until it can bite itself.
    Hunt,
    /// The snake runs round a ring. That makes the answer depend on its exact length, and so on every apple before.
    Ring(Fit),
}

/// The settings of the pilot for one game.
pub struct Habits {
    pub size: u8,
    /// How many turns the cruise has.
    pub turns: usize,
    pub gait: Gait,
    pub turn_style: TurnStyle,
    /// The most apples that the cruise lays.
    pub apples: usize,
    /// The number of new cells between two apples is less than this.
    pub apple_spacing: u32,
    /// Whether an apple is also laid wherever the snake comes up against the wall.
    pub apples_at_walls: bool,
    /// How many turns come before the first apple.
    pub turns_before_apples: usize,
    pub finale: Finale,
}

impl Habits {
    /// Chooses everyday habits, and then lets a rare `theme` override some of them.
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

    /// The habits of an ordinary game, which is mostly short and on a small board.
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
            // Long legs on a large board make a slow game, so many of them are left to the rare themes.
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

    /// The theme that circles the edge of the largest board, into the last seconds that a game can have.
    fn marathon(&mut self, turns: u32, finale: Finale) {
        (self.size, self.gait, self.turns, self.finale) =
            (100, Gait::Sweep, turns as usize, finale);
    }

    /// The theme that lays an apple on every cell, until the board is full or the apples run out.
    fn feast(&mut self, size: u32, apples: u32, choices: &mut impl Choices) {
        (self.size, self.apples) = (size as u8, apples as usize);
        self.turns = (2 * (apples / size) + choices.within(2..=4)) as usize;
        (self.gait, self.apple_spacing, self.turns_before_apples) = (Gait::Mow, 1, 0);
    }

    /// The theme that visits the far edges and corners of a large board, where a program's arrays end. Its final ring
    /// makes every apple count.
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

    /// The theme of a long life on a tiny board, with a snake that is long enough to meet itself at the end.
    fn confinement(&mut self, choices: &mut impl Choices) {
        self.size = choices.one_of(&[3, 3, 3, 4]);
        self.turns = choices.within(60..=98) as usize;
        self.gait = choices.one_of(&[Gait::Sweep, Gait::Sweep, Gait::Lunge]);
        (self.apples, self.apple_spacing, self.turns_before_apples) =
            (choices.within(2..=6) as usize, 1, 0);
    }

    /// The theme of thousands of seconds all over a large board.
    fn trek(&mut self, choices: &mut impl Choices) {
        self.size = choices.within_one_of(&[21..=99, 100..=100]) as u8;
        self.turns = choices.within(30..=100) as usize;
        self.gait = choices.one_of(&[Gait::Roam, Gait::Lunge]);
        self.apple_spacing *= choices.one_of(&[1, 16]);
    }
}
