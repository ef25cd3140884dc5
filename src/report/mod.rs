//! An examination as text, JSON or HTML.

mod board;
pub mod html;
pub mod json;
mod replay;
pub mod save;
pub mod seconds;
pub mod table;
pub mod text;

use std::path::PathBuf;

pub use board::draw;
pub use replay::Story;

use crate::campaign::Examination;

pub struct Report {
    /// A path, a command, a mistake's name, or `engines`.
    pub subject: String,
    pub seed: Option<u64>,
    /// The file that the cases came from.
    pub file: Option<String>,
    pub examination: Examination,
    pub saved: Option<PathBuf>,
    /// The command that runs the failing case again.
    pub replay: Option<String>,
}

impl Report {
    pub fn new(subject: String, seed: Option<u64>, examination: Examination) -> Self {
        Self { subject, seed, file: None, examination, saved: None, replay: None }
    }

    pub fn story(&self) -> Option<Story> {
        let finding = self.examination.finding.as_ref()?;
        let mut story = Story::new(&finding.case, self.examination.diagnosis);
        story.focus = finding.failure.second.unwrap_or(story.focus);
        Some(story)
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 case`, `2,000 cases`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
