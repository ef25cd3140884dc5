//! The table of `show --trace`: a game as one line for each second, which users can compare with their own debug
//! prints.

use snakediff::internal::{GameComparison, Playback, padded};

use crate::text::flush_right;
use crate::words::{Column, Localise};

/// Renders a table for each game. If there are two games, each table has a title.
pub fn render(games: &GameComparison) -> String {
    let titled = |playback: &Playback| match games.other {
        Some(_) => format!("{}:\n{}", playback.title.localised(), table(playback)),
        None => table(playback),
    };
    games.playbacks().map(titled).collect::<Vec<_>>().join("\n")
}

fn table(playback: &Playback) -> String {
    let header = [
        Column::Time,
        Column::Head,
        Column::Heading,
        Column::Length,
        Column::Event,
    ];
    let mut text = row(header.map(|caption| caption.localised()));
    for (state, second) in playback.game.states().iter().zip(0_u32..).skip(1) {
        text += &row([
            second.to_string(),
            state.head.to_string(),
            playback.headings[second as usize].localised(),
            state.length.to_string(),
            playback.describe(second, &Localise::localised),
        ]);
    }
    text
}

fn row([time, head, heading, length, event]: [String; 5]) -> String {
    let cells = [
        flush_right(&time, 5),
        padded(&head, 10),
        padded(&heading, 7),
        flush_right(&length, 6),
        event,
    ];
    cells.join("  ").trim_end().to_owned() + "\n"
}
