//! The naive generator, which draws every number of the input uniformly within its limits. The benchmarks use it as the
//! baseline for the pilot.

use super::Choices;
use super::builder::CaseBuilder;
use crate::case::{Cell, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side, Turn};

/// Writes a uniformly random case into `builder`. No game is played.
pub fn fill(builder: &mut CaseBuilder, choices: &mut impl Choices) {
    let size = choices.within(MIN_SIZE.into()..=MAX_SIZE.into());
    builder.start(size as u8);
    let apples = choices.within(0..=(size * size - 1).min(MAX_APPLES as u32)) as usize;
    while builder.apples.len() < apples {
        let cell = Cell::new(
            choices.within(1..=size) as u8,
            choices.within(1..=size) as u8,
        );
        if !builder.visits.contains(cell) {
            builder.visits.mark(cell, 0);
            builder.apples.push(cell);
        }
    }
    let turns = choices.within(1..=MAX_TURNS as u32) as usize;
    while builder.turns.len() < turns {
        let time = choices.within(1..=MAX_TIME.into()) as u16;
        if let Err(place) = builder.turns.binary_search_by_key(&time, |turn| turn.time) {
            builder.turns.insert(
                place,
                Turn::new(time, choices.one_of(&[Side::Right, Side::Left])),
            );
        }
    }
}
