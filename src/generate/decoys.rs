//! The last step of a guided case: adds the parts of the input that must not affect the game.
//!
//! These decoys are *strays*, which are apples off the snake's path, turns that are listed after its death, and another
//! order of the apples. They expose a program that misreads its input.

use super::Choices;
use super::builder::CaseBuilder;
use crate::case::{Cell, MAX_APPLES, MAX_TIME, MAX_TURNS, Side, Turn};

/// Adds decoys to the case in `builder`, whose game must have ended.
pub fn add(builder: &mut CaseBuilder, choices: &mut impl Choices) {
    let count = amount(choices, room_for_strays(builder));
    lay_strays(builder, count, choices);
    match choices.below(4) {
        0 => {}
        1 => builder.apples.reverse(),
        _ => shuffle(&mut builder.apples, choices),
    }
    late_turns(builder, choices);
}

/// Chooses how many decoys to add: mostly none, sometimes a few, and rarely all that `room` allows.
fn amount(choices: &mut impl Choices, room: u32) -> u32 {
    let wanted = match choices.below(32) {
        ..20 => 0,
        20..29 => choices.within(1..=3),
        29..31 => choices.within(4..=20),
        _ => room,
    };
    wanted.min(room)
}

/// How many more apples can lie off the snake's path.
pub fn room_for_strays(builder: &CaseBuilder) -> u32 {
    (u32::from(builder.size).pow(2) - builder.cells_visited)
        .min((MAX_APPLES - builder.apples.len()) as u32)
}

/// Lays `count` apples off the path. The caller makes sure that there is room for them.
pub fn lay_strays(builder: &mut CaseBuilder, count: u32, choices: &mut impl Choices) {
    let size = u32::from(builder.size);
    // Most games stay near the start, and a misplaced apple matters only if it lands on the path.
    let reach = if count > 0 && choices.one_in(2) {
        size
    } else {
        size.min(12)
    };
    for _ in 0..count {
        let mut cell = Cell::new(
            choices.within(1..=reach) as u8,
            choices.within(1..=reach) as u8,
        );
        while builder.visits.contains(cell) {
            cell = match cell.column() < builder.size {
                true => Cell::new(cell.row(), cell.column() + 1),
                false => Cell::new(cell.row() % builder.size + 1, 1),
            };
        }
        builder.visits.mark(cell, 0);
        builder.apples.push(cell);
    }
}

fn shuffle(apples: &mut [Cell], choices: &mut impl Choices) {
    for last in (1..apples.len()).rev() {
        apples.swap(last, choices.below(last as u32 + 1) as usize);
    }
}

/// Adds turns from the fatal second on. A case that has no turn yet gets at least one, since L is at least 1.
fn late_turns(builder: &mut CaseBuilder, choices: &mut impl Choices) {
    let latest = u32::from(MAX_TIME);
    let room = ((MAX_TURNS - builder.turns.len()) as u32).min(latest + 1 - builder.second);
    let count = amount(choices, room).max(builder.turns.is_empty().into());
    if count == 0 {
        return;
    }
    let spacing = choices.one_of(&[1, 2, 4, 100, latest / count]);
    let mut earliest = builder.second;
    for remaining in (0..count).rev() {
        let mut time = (earliest + choices.below(spacing)).min(latest - remaining);
        if remaining == 0 && choices.one_in(8) {
            time = latest;
        }
        builder.turns.push(Turn::new(
            time as u16,
            choices.one_of(&[Side::Right, Side::Left]),
        ));
        earliest = time + 1;
    }
}
