//! An examination in words and boards.

mod board;
pub mod explanation;
pub mod layout;
mod playback;
mod story;
pub mod text;

pub use board::draw;
pub use explanation::Paragraph;
pub use playback::Playback;
pub use story::Story;

use crate::check::Examination;
use crate::subject::Verdict;
use crate::words::{Count, Message};

pub struct Report {
    /// A path, a command, a mistake's name, or `engines`.
    pub subject: String,
    pub seed: Option<u64>,
    /// The file that the cases came from.
    pub file: Option<Message>,
    pub examination: Examination,
    /// It never got as far as a game, so there is none to draw; and why, if that is known.
    pub never_plays: bool,
    pub cause: Option<Message>,
    /// Not beside a tested edit, which says more.
    pub gives_advice: bool,
}

/// What was tried. The count is the number of the case that failed, or else of all the cases.
pub enum Effort {
    Failed(Count, Source),
    /// With the lines of the case as found, and as shown.
    Shrunk(Count, Source, usize, usize),
    /// With the seconds that it took.
    Passed(Count, Source, String),
    Stopped(Count, Source),
}

/// Where the cases came from.
pub enum Source {
    Seed(u64),
    File(Message),
    Unnamed,
}

impl Report {
    pub fn new(subject: String, seed: Option<u64>, examination: Examination) -> Self {
        Self {
            subject,
            seed,
            file: None,
            examination,
            never_plays: false,
            cause: None,
            gives_advice: true,
        }
    }

    /// `None` if the subject could not be tested.
    pub fn effort(&self) -> Option<Effort> {
        let examination = &self.examination;
        let source = self
            .file
            .clone()
            .map(Source::File)
            .or(self.seed.map(Source::Seed))
            .unwrap_or(Source::Unnamed);
        let (cases, found) = (Count(examination.cases), examination.lines_found);
        let lines = examination
            .finding
            .as_ref()
            .map(|finding| finding.case.to_string().lines().count());
        let is_stall = examination
            .finding
            .as_ref()
            .is_some_and(|finding| finding.failure.stall.is_some());
        Some(match (lines, examination.verdict) {
            // A hang or a death leaves it open which case of the run it was.
            (Some(_), _) if is_stall => Effort::Stopped(cases, source),
            (Some(lines), _) if lines < found => Effort::Shrunk(cases, source, found, lines),
            (Some(_), _) => Effort::Failed(cases, source),
            (None, Verdict::Ok) => Effort::Passed(
                cases,
                source,
                format!("{:.1}", examination.search_time.as_secs_f32()),
            ),
            (None, Verdict::Interrupted) => Effort::Stopped(cases, source),
            (None, _) => return None,
        })
    }

    /// The games to draw for the failure, if there is one.
    pub fn story(&self) -> Option<Story> {
        let finding = self.examination.finding.as_ref()?;
        if self.never_plays {
            return None;
        }
        let mut story = Story::new(&finding.case, &self.examination.diagnosis);
        if finding.failure.doubts_referee {
            story.doubt_referee();
        }
        let early_stop = finding.failure.early_stop();
        let departs = story.departure.map(|(second, _)| second);
        story.focus = finding
            .failure
            .second
            .or(departs)
            .or(early_stop)
            .unwrap_or(story.focus);
        Some(story)
    }
}
