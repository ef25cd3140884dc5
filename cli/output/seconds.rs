//! Games as a line for each second, to compare with a solver's own debug prints.

use snakediff::internal::{Playback, Story, flush_right, padded};

use crate::words::{Column, Locale, Say};

pub fn render(story: &Story, locale: Locale) -> String {
    let titled = |playback: &Playback| match story.other {
        Some(_) => format!(
            "{}:\n{}",
            playback.title.say(locale),
            table(playback, locale)
        ),
        None => table(playback, locale),
    };
    story.playbacks().map(titled).collect::<Vec<_>>().join("\n")
}

fn table(playback: &Playback, locale: Locale) -> String {
    let header = [
        Column::Time,
        Column::Head,
        Column::Heading,
        Column::Length,
        Column::Event,
    ];
    let mut text = row(header.map(|caption| caption.say(locale)));
    for (state, second) in playback.game.states().iter().zip(0_u32..).skip(1) {
        text += &row([
            second.to_string(),
            state.head.to_string(),
            playback.headings[second as usize].say(locale),
            state.length.to_string(),
            playback
                .event(second)
                .map(|event| event.say(locale))
                .unwrap_or_default(),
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
