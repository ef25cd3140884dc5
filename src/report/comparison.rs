//! The games that a report shows side by side.

use super::caption::Caption;
use super::playback::Playback;
use crate::case::Case;
use crate::diagnose::Diagnosis;
use crate::subject::Finding;
use crate::violation::Violation;

/// The true game of a case and, if the diagnosis has just one theory, the game that is played with its mistakes.
pub struct GameComparison {
    pub case: Case,
    pub truth: Playback,
    /// The game with the mistakes.
    pub other: Option<Playback>,
    /// The first second in which `other` is wrong, and the rule that it breaks. A game that crashes or never ends may
    /// break none.
    pub departure: Option<(u32, Option<Violation>)>,
    /// The second to draw.
    pub focus: u32,
    /// How many mistakes `other` is played with.
    pub(super) mistake_count: usize,
    /// Every engine disagrees with `truth`, so the report calls it the referee's game and not the true one.
    pub(super) doubts_referee: bool,
}

impl GameComparison {
    /// The games of `case`. The focus is the second in which they part, or else the last second.
    pub fn new(case: &Case, diagnosis: &Diagnosis) -> Self {
        let truth = Playback::of_truth(case);
        let theory = diagnosis.sole_theory();
        let played = theory.map(|theory| Playback::of_theory(theory, case, truth.game.seconds()));
        let departure = played.as_ref().and_then(|(other, outcome)| {
            match Violation::first(&truth.game, &other.game, outcome.answer()) {
                Some((second, violation)) => Some((second, Some(violation))),
                None => outcome
                    .answer()
                    .is_none()
                    .then(|| (other.game.seconds(), None)),
            }
        });
        Self {
            case: case.clone(),
            focus: departure.map_or(truth.game.seconds(), |(second, _)| second),
            truth,
            other: played.map(|(other, _)| other),
            departure,
            mistake_count: theory.map_or(0, |theory| theory.faults.len()),
            doubts_referee: false,
        }
    }

    /// The games of a failing case, with the focus on the second in which the subject seems to go wrong.
    pub fn of_finding(Finding { case, failure }: &Finding, diagnosis: &Diagnosis) -> Self {
        let mut games = Self::new(case, diagnosis);
        if failure.doubts_referee() {
            games.doubts_referee = true;
            games.truth.title = Caption::RefereesGame;
        }
        let departs = games.departure.map(|(second, _)| second);
        let suspect = failure.second.or(departs).or(failure.early_stop());
        games.focus = suspect.unwrap_or(games.focus);
        games
    }

    /// The true game, and then the other one if there is one.
    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        std::iter::once(&self.truth).chain(&self.other)
    }
}
