//! A game as a line for each second, to compare with a solver's own debug prints.

use std::fmt::Write;

use super::replay::Story;

pub fn render(story: &Story) -> String {
    let mut text = String::new();
    for replay in story.replays() {
        if story.mistaken.is_some() {
            let _ = writeln!(text, "{}{}:", if text.is_empty() { "" } else { "\n" }, replay.title);
        }
        text += " time  head        heading  length  event\n";
        for (state, second) in replay.game.states().iter().zip(0..).skip(1) {
            let (head, heading) = (state.head.to_string(), replay.game.heading(second as usize));
            let line = format!(
                "{second:>5}  {head:<10}  {heading:<7}  {:>6}  {}",
                state.length,
                replay.event(second)
            );
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}
