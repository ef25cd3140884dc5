//! Boards in plain ASCII, one or two abreast in 80 columns.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use super::layout::{padded, wrap};
use super::{Playback, Story};
use crate::case::Cell;
use crate::words::{Caption, Locale, Say};

const MOST_ROWS: u8 = 16;
const ROW_LABEL: usize = 4;

/// The story's games at the end of `second`, with a key.
pub fn draw(story: &Story, second: u32, locale: Locale) -> String {
    let width = if story.other.is_some() { 37 } else { 78 };
    let title = |playback: &Playback| {
        let title = Caption::InSecond(playback.title.clone(), second.min(playback.game.seconds()));
        wrap(&title.say(locale), width, "")
            .lines()
            .map(String::from)
            .collect()
    };
    let board = |playback| panel(playback, story.case.size(), second, width, locale);
    let titles = abreast(story.playbacks().map(title).collect(), width);
    titles
        + &abreast(story.playbacks().map(board).collect(), width)
        + &format!("\n  {}\n", Caption::Key.say(locale))
}

fn abreast(panels: Vec<Vec<String>>, width: usize) -> String {
    let mut text = String::new();
    for line in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let row: String = panels
            .iter()
            .map(|panel| {
                format!(
                    "  {}",
                    padded(panel.get(line).map_or("", String::as_str), width)
                )
            })
            .collect();
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}

fn panel(playback: &Playback, size: u8, second: u32, width: usize, locale: Locale) -> Vec<String> {
    let second = second.min(playback.game.seconds());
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
            MOST_ROWS,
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
    let event = playback
        .event(second)
        .map(|event| event.say(locale))
        .unwrap_or_default();
    lines.extend(wrap(&event, width, "").lines().map(Into::into));
    lines
}

/// The marks of the snake from tail to head, and last the fatal cell.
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

/// At most `most` lines of the board and its wall, with as much of the snake as fits, head first.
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
