//! Games in an order that exposes what an engine keeps from one game to the next.
//!
//! An engine that reuses its grid may tell old marks by a count of games, and so sees them again when the count
//! wraps round. That shows only if no game in between has touched those cells. So one game leaves a snake and
//! some apples in a column, tiny games pass the time, and exactly one period later a game runs down that column.
//!
//! The checks of engines and of functions play these *games in a row* after their other cases, and a fuzzing run plays them once.

use std::sync::LazyLock;

use crate::case::{Case, Cell, MAX_SIZE, Side, Turn};

/// The column in which the first game leaves its marks.
const FIRST_COLUMN: u8 = 4;

/// Whether `case` is the first of the games in a row.
pub fn opens_games_in_a_row(case: &Case) -> bool {
    static OPENING: LazyLock<Case> = LazyLock::new(|| leaving_marks(FIRST_COLUMN));
    *case == *OPENING
}

/// The games that a fuzzer's input stands for. That is `case` alone, unless `case` is the first of the games in a row,
/// in which case it is all of them.
///
/// So every game that a fuzzer plays belongs to an input that it can save.
pub fn games_opened_by(case: &Case) -> impl Iterator<Item = Case> + use<> {
    let rest = opens_games_in_a_row(case).then(|| games_in_a_row().skip(1));
    std::iter::once(case.clone()).chain(rest.into_iter().flatten())
}

/// The games in a row, about 65,000 of them. All are on the largest board, so that an engine never has to resize its
/// grid.
pub fn games_in_a_row() -> impl Iterator<Item = Case> + Send {
    // The period is that of a counter of 7 to 16 bits, which may skip a value or two. Random games expose a shorter
    // counter.
    let periods = (7..=16).flat_map(|bits| [2, 1, 0].map(|skipped| (1 << bits) - skipped));
    let columns = (FIRST_COLUMN..).step_by(3);
    let mut games = Vec::new();
    for (first, (period, column)) in periods.zip(columns).enumerate() {
        games.resize(first + period + 1, None);
        games[first] = Some(leaving_marks(column));
        games[first + period] = Some(down_and_round(column, 50, Vec::new()));
    }
    let tiny = Case::new(MAX_SIZE, Vec::new(), vec![Turn::new(1, Side::Left)])
        .expect("it keeps to the limits");
    games
        .into_iter()
        .map(move |game| game.unwrap_or_else(|| tiny.clone()))
}

/// A game in which the snake dies in `column`, above some apples that it has not eaten.
fn leaving_marks(column: u8) -> Case {
    let rows = (2..=5).chain(20..=24);
    down_and_round(column, 12, rows.map(|row| Cell::new(row, column)).collect())
}

/// A game that goes down `column` to `row`, and then round a ring of four cells. The ring is fatal if the snake has
/// eaten three apples, so apples that an earlier game left in the column change the answer.
fn down_and_round(column: u8, row: u8, apples: Vec<Cell>) -> Case {
    let at_column = u16::from(column) - 1;
    let at_row = at_column + u16::from(row) - 1;
    let times = [at_column, at_row, at_row + 1, at_row + 2, at_row + 3];
    Case::new(
        MAX_SIZE,
        apples,
        times.map(|time| Turn::new(time, Side::Right)).into(),
    )
    .expect("it keeps to the limits")
}
