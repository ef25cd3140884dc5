//! An examination in words and boards.

mod board;
pub mod explanation;
mod playback;
pub mod seconds;
mod story;
pub mod text;

pub use board::draw;
pub use playback::Playback;
pub use story::Story;

use crate::harness::campaign::Examination;

pub struct Report {
    /// A path, a command, a mistake's name, or `engines`.
    pub subject: String,
    pub seed: Option<u64>,
    /// The file that the cases came from.
    pub file: Option<String>,
    pub examination: Examination,
    pub inside: Option<Inside>,
    /// A tested fix is shown before the report, which then gives no advice of its own.
    pub has_fix: bool,
}

/// What was seen inside the subject while it played the case.
#[derive(Clone, Default)]
pub struct Inside {
    /// Its own game.
    pub playback: Option<Playback>,
    /// The second that the paragraphs explain, and whether its game is right until then.
    pub second: Option<u32>,
    pub is_first_wrong: bool,
    pub paragraphs: Vec<String>,
    /// It never got as far as a game, so there is none to draw.
    pub never_plays: bool,
}

impl Report {
    pub fn new(subject: String, seed: Option<u64>, examination: Examination) -> Self {
        Self { subject, seed, file: None, examination, inside: None, has_fix: false }
    }

    /// The games to draw for the failure, if there is one.
    pub fn story(&self) -> Option<Story> {
        let finding = self.examination.finding.as_ref()?;
        if self.inside.as_ref().is_some_and(|inside| inside.never_plays) {
            return None;
        }
        let mut story = Story::new(&finding.case, &self.examination.diagnosis, self.inside.as_ref());
        let early_stop = explanation::early_stop(&finding.failure);
        let explained = self.inside.as_ref().and_then(|inside| inside.second);
        story.focus =
            finding.failure.second.or(explained).or(story.wrong_from).or(early_stop).unwrap_or(story.focus);
        Some(story)
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}

/// `1 case`, `2,000 cases`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
