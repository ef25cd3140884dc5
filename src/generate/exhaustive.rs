//! Lists every distinct game within given bounds. `check --exhaustive` and `shrink::enumerate` use it.
//!
//! Two games are the same if the head takes the same path, the fatal step included, and finds apples on the same cells.
//! A small generator asks in each second whether to turn and whether to lay an apple, and an [`Odometer`] gives it
//! every sequence of answers in turn.

use std::ops::ControlFlow;

use super::builder::CaseBuilder;
use super::{Choices, Generator};
use crate::case::{Case, MAX_APPLES, MAX_SECONDS, MAX_TURNS, Side, Turn};

/// Which games are listed: those on one board size, up to a length and a number of items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameBounds {
    pub size: u8,
    /// The most seconds that a game may last.
    pub seconds: u32,
    /// The most apples and turns, K + L, that a case may list.
    pub items: usize,
}

impl GameBounds {
    /// The games that end within `seconds`, with any number of apples and turns.
    pub const fn by_seconds(size: u8, seconds: u32) -> Self {
        Self {
            size,
            seconds,
            items: MAX_APPLES + MAX_TURNS,
        }
    }

    /// The games with at most `items` apples and turns, however long they last.
    pub fn by_items(size: u8, items: usize) -> Self {
        Self {
            size,
            seconds: MAX_SECONDS,
            items,
        }
    }

    /// Splits the games into parts for several threads. Each part fixes the first choices, and leaves the last ones
    /// open.
    pub fn parts(self) -> impl Iterator<Item = Odometer> {
        let depth = (self.seconds as usize).saturating_sub(4);
        let (mut builder, mut odometer) = (CaseBuilder::default(), Some(Odometer::default()));
        std::iter::from_fn(move || {
            let current = odometer.as_mut()?;
            play(&mut builder, self, current);
            current.wheels.truncate(depth);
            let part = Odometer {
                wheels: current.wheels.clone(),
                fixed: current.wheels.len(),
                read: 0,
            };
            odometer.take_if(|current| !current.turn_over());
            Some(part)
        })
    }
}

/// A source of choices that goes through every sequence of answers, as an odometer goes through every number. It has
/// one wheel for each question that has been asked.
#[derive(Clone, Debug, Default)]
pub struct Odometer {
    /// For each question: the answer that the wheel shows, and how many answers there are.
    wheels: Vec<(u32, u32)>,
    /// How many of the first wheels never turn.
    fixed: usize,
    /// How many wheels the current game has read.
    read: usize,
}

impl Choices for Odometer {
    fn below(&mut self, count: u32) -> u32 {
        if self.read == self.wheels.len() {
            self.wheels.push((0, count));
        }
        self.read += 1;
        self.wheels[self.read - 1].0
    }
}

impl Odometer {
    /// Moves on to the next sequence of answers. Returns false if there is none.
    fn turn_over(&mut self) -> bool {
        self.read = 0;
        while let Some((value, count)) = self.wheels[self.fixed..].last_mut() {
            *value += 1;
            if value < count {
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}

impl Generator {
    /// Calls `visit` with each game of the part that `odometer` stands for. A default odometer stands for all the
    /// games.
    pub fn each_game(
        &mut self,
        bounds: GameBounds,
        mut odometer: Odometer,
        mut visit: impl FnMut(&Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            play(&mut self.builder, bounds, &mut odometer);
            if !self.builder.alive {
                visit(self.finished_case())?;
            }
            if !odometer.turn_over() {
                return ControlFlow::Continue(());
            }
        }
    }
}

/// Plays one game by `choices`. If it does not end within the bounds, the snake is left alive.
fn play(builder: &mut CaseBuilder, bounds: GameBounds, choices: &mut impl Choices) {
    builder.start(bounds.size);
    while builder.alive && builder.second < bounds.seconds {
        let may_turn = builder.turns.len() < MAX_TURNS
            && builder.apples.len() + builder.turns.len() < bounds.items;
        if builder.second > 0
            && may_turn
            && let Some(side) = choices.one_of(&[None, Some(Side::Right), Some(Side::Left)])
        {
            builder.turn(side);
        }
        let may_eat = builder.apples.len() + builder.turns.len().max(1) < bounds.items;
        builder.advance(|| may_eat && choices.one_in(2));
    }
    if builder.turns.is_empty() {
        // L is at least 1, and a turn in the fatal second is never taken.
        builder
            .turns
            .push(Turn::new(builder.second as u16, Side::Right));
    }
}
