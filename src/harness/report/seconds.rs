//! Games as a line for each second, to compare with a solver's own debug prints.

use std::fmt::Write;

use super::Story;

pub fn render(story: &Story) -> String {
    let mut text = String::new();
    for playback in story.playbacks() {
        if story.other.is_some() {
            let _ = writeln!(text, "{}{}:", if text.is_empty() { "" } else { "\n" }, playback.title);
        }
        text += " time  head        heading  length  event\n";
        for (state, second) in playback.game.states().iter().zip(0..).skip(1) {
            let (head, heading) = (state.head.to_string(), playback.headings[second as usize]);
            let length = if state.length == 0 { "?".into() } else { state.length.to_string() };
            let line =
                format!("{second:>5}  {head:<10}  {heading:<7}  {length:>6}  {}", playback.event(second));
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}
