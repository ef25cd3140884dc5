//! Every distinct game within given bounds, by turning an odometer of choices.
//!
//! A game is the head's path, its fatal step included, and which of the newly visited cells
//! hold an apple.

use std::ops::ControlFlow;

use super::builder::CaseBuilder;
use super::{Choices, Generator};
use crate::case::{Case, MAX_APPLES, MAX_SECONDS, MAX_TURNS, Side, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameBounds {
    pub size: u8,
    /// The game ends within this many seconds.
    pub seconds: u32,
    /// K + L is at most this.
    pub items: usize,
}

impl GameBounds {
    pub const fn by_seconds(size: u8, seconds: u32) -> Self {
        Self {
            size,
            seconds,
            items: MAX_APPLES + MAX_TURNS,
        }
    }

    pub fn by_items(size: u8, items: usize) -> Self {
        Self {
            size,
            seconds: MAX_SECONDS,
            items,
        }
    }

    /// Splits the games by their first choices, leaving the last seconds to each part.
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

/// Gives every sequence of choices in turn, by counting with one digit for each question that is asked.
#[derive(Clone, Debug, Default)]
pub struct Odometer {
    /// The value shown, and how many values there are.
    wheels: Vec<(u32, u32)>,
    /// The first wheels, which never turn.
    fixed: usize,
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
    /// Visits the games of one part, or all of them for a new odometer.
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

/// Leaves the snake alive if the game does not end in time.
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
