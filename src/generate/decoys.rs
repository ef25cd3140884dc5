//! What a case lists beyond its game: apples never reached, turns never taken, any order.

use super::Choices;
use super::playout::Playout;
use crate::case::{Cell, MAX_APPLES, MAX_TIME, MAX_TURNS, Side, Turn};

/// `playout` has ended.
pub fn add(playout: &mut Playout, choices: &mut impl Choices) {
    let count = amount(choices, room_for_strays(playout));
    lay_strays(playout, count, choices);
    match choices.below(4) {
        0 => {}
        1 => playout.apples.reverse(),
        _ => shuffle(&mut playout.apples, choices),
    }
    late_turns(playout, choices);
}

/// None, a few, or as many as fit.
fn amount(choices: &mut impl Choices, room: u32) -> u32 {
    let wanted = match choices.below(32) {
        ..20 => 0,
        20..29 => choices.within(1..=3),
        29..31 => choices.within(4..=20),
        _ => room,
    };
    wanted.min(room)
}

pub fn room_for_strays(playout: &Playout) -> u32 {
    (u32::from(playout.size).pow(2) - playout.cells_visited)
        .min((MAX_APPLES - playout.apples.len()) as u32)
}

/// Lays `count` apples off the path, which must have room for them.
pub fn lay_strays(playout: &mut Playout, count: u32, choices: &mut impl Choices) {
    let size = u32::from(playout.size);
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
        while playout.visits.since(cell, 0) {
            cell = match cell.column() < playout.size {
                true => Cell::new(cell.row(), cell.column() + 1),
                false => Cell::new(cell.row() % playout.size + 1, 1),
            };
        }
        playout.visits.mark(cell, 0);
        playout.apples.push(cell);
    }
}

fn shuffle(apples: &mut [Cell], choices: &mut impl Choices) {
    for last in (1..apples.len()).rev() {
        apples.swap(last, choices.below(last as u32 + 1) as usize);
    }
}

fn late_turns(playout: &mut Playout, choices: &mut impl Choices) {
    let latest = u32::from(MAX_TIME);
    let room = ((MAX_TURNS - playout.turns.len()) as u32).min(latest + 1 - playout.second);
    let count = amount(choices, room).max(playout.turns.is_empty().into());
    if count == 0 {
        return;
    }
    let spacing = choices.one_of(&[1, 2, 4, 100, latest / count]);
    let mut earliest = playout.second;
    for remaining in (0..count).rev() {
        let mut time = (earliest + choices.below(spacing)).min(latest - remaining);
        if remaining == 0 && choices.one_in(8) {
            time = latest;
        }
        playout.turns.push(Turn::new(
            time as u16,
            choices.one_of(&[Side::Right, Side::Left]),
        ));
        earliest = time + 1;
    }
}
