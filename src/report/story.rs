//! The true game of a case and, beside it, that of a named mistake.

use super::{Playback, playback};
use crate::breach::Breach;
use crate::case::Case;
use crate::diagnose::Diagnosis;
use crate::words::{Caption, Death, Explanation};

pub struct Story {
    pub case: Case,
    pub truth: Playback,
    /// The game of the named mistake, if just one diagnosis fits.
    pub other: Option<Playback>,
    /// The first second in which that game is wrong, and the rule that it breaks unless it crashes or never ends.
    pub departure: Option<(u32, Option<Breach>)>,
    /// The same in words.
    pub breach: Option<Explanation>,
    /// The second to draw.
    pub focus: u32,
    /// The engines all disagree with `truth`, so it is not called the true game.
    is_in_doubt: bool,
}

impl Story {
    pub fn new(case: &Case, diagnosis: &Diagnosis) -> Self {
        let truth = Playback::of_truth(case);
        let focus = truth.game.seconds();
        let mut story = Self {
            case: case.clone(),
            truth,
            other: None,
            departure: None,
            breach: None,
            focus,
            is_in_doubt: false,
        };
        let Some(theory) = diagnosis.sole_theory() else {
            return story;
        };
        let (playback, outcome) = Playback::of_theory(theory, case, focus);
        story.departure = match Breach::first(&story.truth.game, &playback.game, outcome.answer()) {
            Some((second, breach)) => Some((second, Some(breach))),
            None if outcome.answer().is_none() => Some((playback.game.seconds(), None)),
            None => None,
        };
        if let Some((second, Some(breach))) = story.departure {
            let goes_wrong = if theory.faults.len() > 1 {
                Explanation::WithMistakes
            } else {
                Explanation::WithMistake
            };
            story.breach = Some(goes_wrong(second, breach.into()));
        }
        Self {
            other: Some(playback),
            focus: story.departure.map_or(focus, |(second, _)| second),
            ..story
        }
    }

    /// Presents the first game as the referee's, and no longer as the true one.
    pub fn doubt_referee(&mut self) {
        self.is_in_doubt = true;
        self.truth.title = Caption::RefereesGame.into();
    }

    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        std::iter::once(&self.truth).chain(&self.other)
    }

    pub fn ending(&self) -> Option<Explanation> {
        let second = self.truth.game.seconds();
        Some(
            match playback::death(&self.truth.game, &self.truth.headings)? {
                death if self.is_in_doubt => Explanation::RefereeEnds(second, death),
                Death::Wall(wall) => Explanation::EndsAtWall(second, wall),
                Death::Tail(cell) => Explanation::EndsAtTail(second, cell),
                Death::Body(cell) | Death::StaleMark(cell) => Explanation::EndsAtBody(second, cell),
            },
        )
    }

    /// The sentences for a game with no failure to explain.
    pub fn summary(&self) -> impl Iterator<Item = Explanation> {
        self.ending().into_iter().chain(self.breach.clone())
    }
}
