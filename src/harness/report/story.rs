//! The true game of a case and, beside it, a wrong one.

use super::{Inside, Paragraph, Playback, playback};
use crate::harness::case::Case;
use crate::harness::diagnose::Diagnosis;
use crate::harness::oracle::Breach;
use crate::words::{Death, Explanation};

pub struct Story {
    pub case: Case,
    pub truth: Playback,
    /// The subject's own game where that was seen, or else that of its mistake.
    pub other: Option<Playback>,
    /// The first second in which the other game is wrong.
    pub wrong_from: Option<u32>,
    /// What is wrong then, if the other game is a mistake's.
    pub breach: Option<Explanation>,
    /// The second to draw.
    pub focus: u32,
}

impl Story {
    pub fn new(case: &Case, diagnosis: &Diagnosis, inside: Option<&Inside>) -> Self {
        let truth = Playback::of_truth(case);
        let (mut other, mut wrong_from, mut breach) = (None, None, None);
        if let Some(Inside { playback: playback @ Some(_), second, is_first_wrong, .. }) = inside {
            (other, wrong_from) = (playback.clone(), second.filter(|_| *is_first_wrong));
        } else if let ([theory], None) = (&diagnosis.theories[..], inside.and_then(|inside| inside.second)) {
            let (playback, outcome) = Playback::of_theory(theory, case, truth.game.seconds());
            let goes_wrong =
                if theory.faults.len() > 1 { Explanation::WithMistakes } else { Explanation::WithMistake };
            (wrong_from, breach) = match Breach::first(&truth.game, &playback.game, outcome.answer()) {
                Some((second, rule)) => (Some(second), Some(goes_wrong(second, rule.into()))),
                None => (outcome.answer().is_none().then(|| playback.game.seconds()), None),
            };
            other = Some(playback);
        }
        let focus = wrong_from.unwrap_or(truth.game.seconds());
        Self { case: case.clone(), truth, other, wrong_from, breach, focus }
    }

    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        std::iter::once(&self.truth).chain(&self.other)
    }

    pub fn ending(&self) -> Option<Explanation> {
        let second = self.truth.game.seconds();
        Some(match playback::death(&self.truth.game, &self.truth.headings)? {
            Death::Wall(wall) => Explanation::EndsAtWall(second, wall),
            Death::Tail(cell) => Explanation::EndsAtTail(second, cell),
            Death::Body(cell) => Explanation::EndsAtBody(second, cell),
        })
    }

    /// The sentences for a game with no failure to explain.
    pub fn summary(&self) -> Vec<Paragraph> {
        self.ending().into_iter().chain(self.breach.clone()).map(Paragraph::prose).collect()
    }
}
