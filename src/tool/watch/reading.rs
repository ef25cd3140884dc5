//! A way to read some variables as a part of the game, and what they must then hold.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cells::View;
use super::games::{Game, START, Spots};
use super::value::Value;
use super::walk::Walk;
use crate::harness::trace::Heading;

/// Its names are public interface, in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Head,
    Heading,
    Body,
    Length,
    Apples,
    Clock,
    /// The program stops too early, plays on or crashes.
    End,
}

/// When a variable has all of one second's changes and none of the next one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    LoopTop,
    BeforeNextMove,
    /// For one that is brought up to date before the head is.
    BeforeMove,
    Move,
}

#[derive(Clone)]
pub enum Form {
    /// A row and a column, counted from `first`.
    Pair { first: i64 },
    /// The way that the head moves with each value.
    Ways(BTreeMap<Vec<Value>, Heading>),
    /// A body may leave out the head's cell.
    Cells { view: View, is_headless: bool },
    /// It stands this far above what it counts.
    Count { offset: i64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Held {
    Cells(Spots),
    Way(Heading),
    Count(i64),
}

#[derive(Clone)]
pub struct Reading {
    pub part: Part,
    pub variables: Vec<String>,
    pub phase: Phase,
    pub form: Form,
}

impl Reading {
    /// The step at which it is read for `second`.
    pub fn step(&self, walk: &Walk<'_>, second: usize) -> usize {
        match (self.phase, second) {
            (Phase::Move, _) => walk.moves[second].0,
            (Phase::BeforeMove, 1..) => walk.before_move(second),
            (Phase::BeforeMove, 0) => walk.loop_top(0).unwrap_or(0),
            (Phase::LoopTop, _) => walk.loop_top(second).unwrap_or_else(|| walk.before_move(second + 1)),
            (Phase::BeforeNextMove, _) => walk.before_move(second + 1),
        }
    }

    pub fn values(&self, game: &Game, step: usize) -> Vec<Value> {
        self.variables.iter().map(|name| game.recording.timeline(name).at(step).clone()).collect()
    }

    /// `None` if its variables have no value that it can read.
    pub fn at(&self, game: &Game, step: usize) -> Option<Held> {
        let value = |at: usize| game.recording.timeline(&self.variables[at]).at(step);
        Some(match &self.form {
            Form::Pair { first } => {
                let line = |axis| Some(value(axis).number()?.saturating_add(1 - first));
                Held::Cells([(line(0)?, line(1)?)].into())
            }
            Form::Ways(ways) => Held::Way(*ways.get(&self.values(game, step))?),
            Form::Cells { view, .. } => Held::Cells(view.read(value(0), game)?),
            Form::Count { offset } => Held::Count(value(0).number()?.saturating_sub(*offset)),
        })
    }

    pub fn after(&self, walk: &Walk<'_>, second: usize) -> Option<Held> {
        self.at(walk.game, self.step(walk, second))
    }

    pub fn cells(&self, walk: &Walk<'_>, second: usize) -> Spots {
        if let Some(Held::Cells(cells)) = self.after(walk, second) { cells } else { Spots::new() }
    }

    pub fn view(&self) -> Option<&View> {
        if let Form::Cells { view, .. } = &self.form { Some(view) } else { None }
    }

    pub fn is_headless(&self) -> bool {
        matches!(self.form, Form::Cells { is_headless: true, .. })
    }

    /// What the true game has after `second`.
    pub fn due(&self, game: &Game, second: usize) -> Held {
        match self.part {
            Part::Head | Part::End => Held::Cells([game.head(second)].into()),
            Part::Heading => Held::Way(game.truth.heading(second + 1)),
            Part::Body if self.is_headless() => Held::Cells(&game.body(second) - &[game.head(second)].into()),
            Part::Body => Held::Cells(game.body(second)),
            Part::Apples => Held::Cells(game.apples(second)),
            Part::Length => Held::Count(game.length(second) as i64),
            Part::Clock => Held::Count(second as i64),
        }
    }

    pub fn is_true(&self, walk: &Walk<'_>, second: usize) -> bool {
        self.after(walk, second) == Some(self.due(walk.game, second))
    }

    /// Likewise, but a body that never had the start cell is forgiven that, as many right programs must be.
    pub fn is_sound(&self, walk: &Walk<'_>, second: usize) -> bool {
        let is_on_start = self.part == Part::Body && walk.game.length(second) > second;
        match self.due(walk.game, second) {
            Held::Cells(due)
                if is_on_start && (0..=second).all(|then| !self.cells(walk, then).contains(&START)) =>
            {
                self.cells(walk, second) == &due - &[START].into()
            }
            _ => self.is_true(walk, second),
        }
    }

    /// For how many seconds from the first it is sound.
    pub fn followed(&self, walk: &Walk<'_>) -> usize {
        (1..=walk.comparable()).take_while(|&second| self.is_sound(walk, second)).count()
    }
}
