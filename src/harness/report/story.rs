//! The true game of a case and, beside it, a wrong one.

use super::{Inside, Playback};
use crate::harness::case::Case;
use crate::harness::diagnose::Diagnosis;
use crate::harness::oracle::Breach;

pub struct Story {
    pub case: Case,
    pub truth: Playback,
    /// The subject's own game where that was seen, or else that of its mistake.
    pub other: Option<Playback>,
    /// The first second in which the other game is wrong.
    pub wrong_from: Option<u32>,
    /// What is wrong then, if the other game is a mistake's.
    pub breach: Option<String>,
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
            let lead = if theory.faults.len() > 1 { "With these mistakes" } else { "With this mistake" };
            (wrong_from, breach) = match Breach::first(&truth.game, &playback.game, outcome.answer()) {
                Some((second, rule)) => {
                    (Some(second), Some(format!("{lead}, second {second} goes wrong: {rule}.")))
                }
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

    pub fn ending(&self) -> String {
        format!("The true game ends in second {}: the snake {}.", self.truth.game.seconds(), self.truth.end)
    }

    /// The sentences for a game with no failure to explain.
    pub fn summary(&self) -> Vec<String> {
        std::iter::once(self.ending()).chain(self.breach.clone()).collect()
    }
}
