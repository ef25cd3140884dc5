//! The sentences that explain a failure: what went wrong, how the true game ends, and which mistakes fit.

use std::fmt;

use super::caption::Collision;
use super::comparison::GameComparison;
use crate::case::Cell;
use crate::diagnose::{Condition, Diagnosis};
use crate::mistakes::Mistake;
use crate::subject::{Cause, Failure, Flakiness};
use crate::trace::Trace;
use crate::violation::Violation;

/// One paragraph of a report's explanation. The first `u32` of a variant is the second that it speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    WhatHappened(Cause),
    FirstWrong(u32, Cause),
    RefereeInDoubt,
    Flaky(Flakiness),
    TrueGameEnds(u32, Collision),
    RefereesGameEnds(u32, Collision),
    /// The subject's answer is too early, and in that second the head moves to this cell.
    StopsOnApple(u32, Cell),
    StopsOnEmptyCell(u32, Cell),
    /// Like `StopsOnEmptyCell`, with the second in which the tail left the cell.
    StopsOnLeftCell(u32, Cell, usize),
    SeveralMistakesFit,
    SoleMistake(&'static Mistake),
    PossibleMistake(&'static Mistake),
    /// The second mistake of a theory that has two.
    SecondMistake(&'static Mistake),
    MistakeGoesWrong(u32, Violation),
    MistakesGoWrong(u32, Violation),
    Condition(Condition),
}

impl Explanation {
    /// The whole explanation of `failure`, in order. `games` is `None` where the report draws no game.
    pub fn of_failure(
        failure: &Failure,
        diagnosis: &Diagnosis,
        condition: Option<&Condition>,
        games: Option<&GameComparison>,
    ) -> Vec<Self> {
        let mut paragraphs =
            Vec::from_iter(failure.cause.clone().map(|cause| match failure.second {
                Some(second) => Self::FirstWrong(second, cause),
                None => Self::WhatHappened(cause),
            }));
        let doubt = failure.doubts_referee().then_some(Self::RefereeInDoubt);
        paragraphs.extend(failure.flakiness.map(Self::Flaky).or(doubt));
        paragraphs.extend(games.and_then(Self::of_ending));

        // Where the subject's own game shows the first wrong second, nothing needs to be inferred from its answer.
        let games = games.filter(|_| failure.second.is_none());
        if let (Some(games), Some(second)) = (games, failure.early_stop()) {
            paragraphs.push(Self::of_early_stop(&games.truth.game, second));
        }
        paragraphs.extend(Self::of_diagnosis(diagnosis, games));
        paragraphs.extend(condition.cloned().map(Self::Condition));
        paragraphs
    }

    /// The sentences for games that are shown without a failure: how the true one ends, and where the other goes wrong.
    pub fn of_games(games: &GameComparison) -> Vec<Self> {
        Self::of_ending(games)
            .into_iter()
            .chain(Self::of_departure(games))
            .collect()
    }

    /// A paragraph for each mistake of `diagnosis`, and then one on where the mistake's game in `games` goes wrong.
    pub fn of_diagnosis(diagnosis: &Diagnosis, games: Option<&GameComparison>) -> Vec<Self> {
        let has_several = diagnosis.theories.len() > 1;
        let mut paragraphs = Vec::from_iter(has_several.then_some(Self::SeveralMistakesFit));
        for theory in &diagnosis.theories {
            paragraphs.extend(
                theory
                    .mistakes
                    .iter()
                    .enumerate()
                    .map(|(at, mistake)| match at {
                        0 if has_several => Self::PossibleMistake(mistake),
                        0 => Self::SoleMistake(mistake),
                        _ => Self::SecondMistake(mistake),
                    }),
            );
        }
        paragraphs.extend(games.and_then(Self::of_departure));
        paragraphs
    }

    /// The mistake that this paragraph names. A report may add that mistake's advice to the paragraph.
    pub fn named_mistake(&self) -> Option<&'static Mistake> {
        match self {
            Self::SoleMistake(mistake)
            | Self::PossibleMistake(mistake)
            | Self::SecondMistake(mistake) => Some(mistake),
            _ => None,
        }
    }

    fn of_ending(games: &GameComparison) -> Option<Self> {
        let ends = if games.doubts_referee {
            Self::RefereesGameEnds
        } else {
            Self::TrueGameEnds
        };
        Some(ends(games.truth.game.seconds(), games.truth.collision()?))
    }

    fn of_departure(games: &GameComparison) -> Option<Self> {
        let (second, violation) = games.departure?;
        let goes_wrong = if games.mistake_count > 1 {
            Self::MistakesGoWrong
        } else {
            Self::MistakeGoesWrong
        };
        Some(goes_wrong(second, violation?))
    }

    /// Says what the head really finds in `second`, in which the subject has wrongly ended the game.
    fn of_early_stop(truth: &Trace, second: u32) -> Self {
        let at = second as usize;
        let head = truth.states()[at].head;
        let left_in =
            (1..at).rfind(|&then| truth.states()[then - 1].tail == head && !truth.grew(then));
        match left_in {
            _ if truth.grew(at) => Self::StopsOnApple(second, head),
            Some(then) => Self::StopsOnLeftCell(second, head, then),
            None => Self::StopsOnEmptyCell(second, head),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let too_early = |second, cell| {
            format!("The answer {second} is too early. In second {second} the head moves to {cell}")
        };
        match self {
            Self::WhatHappened(cause) => write!(f, "What happened: {cause}"),
            Self::FirstWrong(second, cause) => {
                write!(f, "First wrong in second {second}: {cause}.")
            }
            Self::RefereeInDoubt => write!(
                f,
                "All the engines agree with each other, and not with the referee. The referee may be the one at fault."
            ),
            Self::Flaky(flakiness) => flakiness.fmt(f),
            Self::TrueGameEnds(second, end) => {
                write!(f, "The true game ends in second {second}: the snake {end}.")
            }
            Self::RefereesGameEnds(second, end) => write!(
                f,
                "The referee's game ends in second {second}: the snake {end}."
            ),
            Self::StopsOnApple(second, cell) => {
                write!(f, "{}, which has an apple.", too_early(second, cell))
            }
            Self::StopsOnEmptyCell(second, cell) => {
                write!(f, "{}, which is empty.", too_early(second, cell))
            }
            Self::StopsOnLeftCell(second, cell, left_in) => write!(
                f,
                "{}, which the tail left in second {left_in}.",
                too_early(second, cell)
            ),
            Self::SeveralMistakesFit => {
                write!(f, "More than one mistake gives just these answers.")
            }
            Self::SoleMistake(Mistake { name, fault, .. }) => write!(
                f,
                "Mistake: {name}. It behaves like a program that {fault}."
            ),
            Self::PossibleMistake(Mistake { name, fault, .. }) => write!(
                f,
                "Possibly: {name}. It behaves like a program that {fault}."
            ),
            Self::SecondMistake(Mistake { name, fault, .. }) => write!(
                f,
                "And: {name}. It also behaves like a program that {fault}."
            ),
            Self::MistakeGoesWrong(second, violation) => write!(
                f,
                "With this mistake, second {second} goes wrong: {violation}."
            ),
            Self::MistakesGoWrong(second, violation) => write!(
                f,
                "With these mistakes, second {second} goes wrong: {violation}."
            ),
            Self::Condition(condition) => condition.fmt(f),
        }
    }
}
