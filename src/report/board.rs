//! Draws one second of a game in plain ASCII. Two boards fit side by side in 80 columns, and a large board is cut down
//! to the part around the snake.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use super::layout::{padded, wrap};
use super::{Caption, GameComparison, Playback};
use crate::case::Cell;

/// The most rows of a board that are drawn.
const MAX_ROWS: u8 = 16;
/// The width that is kept for the row numbers.
const ROW_LABEL: usize = 4;

impl GameComparison {
    /// Draws the games at the end of second `focus`, side by side and with a key.
    ///
    /// `word` turns each caption into text, so that the caller chooses the language.
    pub fn draw(&self, word: &dyn Fn(&Caption) -> String) -> String {
        let width = if self.other.is_some() { 37 } else { 78 };
        let lines = |text: String| Vec::from_iter(wrap(&text, width, "").lines().map(String::from));
        let (mut titles, mut boards) = (Vec::new(), Vec::new());
        for playback in self.playbacks() {
            let second = self.focus.min(playback.game.seconds());
            titles.push(lines(word(&Caption::InSecond(
                Box::new(playback.title.clone()),
                second,
            ))));
            let board = board_lines(playback, self.case.size(), second, width);
            boards.push([board, lines(playback.describe(second, word))].concat());
        }
        side_by_side(titles, width)
            + &side_by_side(boards, width)
            + &format!("\n  {}\n", word(&Caption::Key))
    }
}

/// Prints each list of lines as a column of `width` characters.
fn side_by_side(panels: Vec<Vec<String>>, width: usize) -> String {
    let mut text = String::new();
    for line in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let row: String = panels
            .iter()
            .map(|board_lines| {
                format!(
                    "  {}",
                    padded(board_lines.get(line).map_or("", String::as_str), width)
                )
            })
            .collect();
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}

/// The lines of one board at the end of `second`, with its row and column numbers.
fn board_lines(playback: &Playback, size: u8, second: u32, width: usize) -> Vec<String> {
    let snake = snake(playback, second);
    let uneaten = playback
        .apples
        .iter()
        .filter(|(_, gone)| gone.is_none_or(|gone| gone > second));
    let glyphs: HashMap<Cell, char> = uneaten
        .map(|&(apple, _)| (apple, '@'))
        .chain(snake.iter().copied())
        .collect();

    let last_line = playback.last_line(size);
    let columns_at = |step: usize| {
        window(
            snake.iter().map(|(cell, _)| cell.column()),
            last_line,
            ((width - ROW_LABEL) / step) as u8,
        )
    };
    let fits = |&step: &usize| size.min(*columns_at(step).end()).to_string().len() < step;
    let step = [2, 3].into_iter().find(fits).unwrap_or(4);
    let (columns, rows) = (
        columns_at(step),
        window(
            snake.iter().map(|(cell, _)| cell.row()),
            last_line,
            MAX_ROWS,
        ),
    );

    let label = |line: u8| {
        if (1..=size).contains(&line) {
            line.to_string()
        } else {
            String::new()
        }
    };
    let mut lines = Vec::new();
    lines.push(
        columns
            .clone()
            .fold(" ".repeat(ROW_LABEL - 1), |line, column| {
                format!("{line}{:>step$}", label(column))
            }),
    );
    for row in rows {
        let glyph = |cell: Cell| {
            glyphs
                .get(&cell)
                .copied()
                .unwrap_or(if cell.is_on_board(size) { '.' } else { '#' })
        };
        lines.push(
            columns
                .clone()
                .fold(format!("{:>3}", label(row)), |line, column| {
                    format!("{line}{:>step$}", glyph(Cell::new(row, column)))
                }),
        );
    }
    lines
}

/// The character for each cell of the snake, from tail to head. In the fatal second the fatal cell comes last.
fn snake(playback: &Playback, second: u32) -> Vec<(Cell, char)> {
    let states = playback.game.states();
    let now = states[second as usize];
    let moved = second as usize - usize::from(now.ending.is_some());
    let body = (moved + 1 - usize::from(now.length)..moved).map(|laid| {
        (
            states[laid].head,
            ['^', '>', 'v', '<'][playback.headings[laid + 1] as usize],
        )
    });
    body.chain([(now.tail, 'T'), (states[moved].head, 'H')])
        .chain(now.ending.map(|_| (now.head, 'X')))
        .collect()
}

/// Chooses at most `most` rows or columns to draw, out of 0 to `last_line`. `snake` has that coordinate of each of the
/// snake's cells. If not all of them fit, the cells near the head are kept.
fn window(
    snake: impl DoubleEndedIterator<Item = u8>,
    last_line: u8,
    most: u8,
) -> RangeInclusive<u8> {
    let (mut low, mut high) = (u8::MAX, 0);
    for line in snake.rev() {
        if high.max(line) - low.min(line) >= most - 2 {
            break;
        }
        (low, high) = (low.min(line), high.max(line));
    }
    // A board that does not fit is cut down to the snake and a margin.
    let shown = if last_line < most {
        last_line + 1
    } else {
        most.min(high - low + 7)
    };
    let first = low
        .saturating_sub((shown - (high - low + 1)) / 2)
        .min(last_line + 1 - shown);
    first..=first + shown - 1
}
