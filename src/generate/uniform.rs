//! The baseline: every field uniform within its limits.

use super::Choices;
use super::playout::Playout;
use crate::case::{Cell, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side, Turn};

/// Uses `playout` as a notepad only; no game is played.
pub fn fill(playout: &mut Playout, choices: &mut impl Choices) {
    let size = choices.within(MIN_SIZE.into()..=MAX_SIZE.into());
    playout.start(size as u8);
    let apples = choices.within(0..=(size * size - 1).min(MAX_APPLES as u32)) as usize;
    while playout.apples.len() < apples {
        let cell = Cell::new(
            choices.within(1..=size) as u8,
            choices.within(1..=size) as u8,
        );
        if !playout.visits.since(cell, 0) {
            playout.visits.mark(cell, 0);
            playout.apples.push(cell);
        }
    }
    let turns = choices.within(1..=MAX_TURNS as u32) as usize;
    while playout.turns.len() < turns {
        let time = choices.within(1..=MAX_TIME.into()) as u16;
        if let Err(place) = playout.turns.binary_search_by_key(&time, |turn| turn.time) {
            playout.turns.insert(
                place,
                Turn::new(time, choices.one_of(&[Side::Right, Side::Left])),
            );
        }
    }
}
