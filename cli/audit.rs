//! Measures how strong a set of cases is: which mistakes, endings and limits it misses, and which few extra cases would
//! cover them. The `audit` subcommand calls this.

use snakediff::Case;
use snakediff::internal::{
    FaultySubject, Mistake, Situation, SituationGroup, Subject, gauntlet, true_game,
};

/// Something that a strong set of cases does. These are not the goals of the library's covering set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditGoal {
    /// Some case exposes this mistake of the catalogue.
    Catches(&'static Mistake),
    /// Some case's game has this ending, or reaches this limit of the problem.
    Shows(Situation),
}

impl AuditGoal {
    /// Yields, for each of `cases` in order, whether it meets this goal.
    fn met_by(self, cases: &[Case]) -> Box<dyn Iterator<Item = bool> + '_> {
        match self {
            Self::Catches(mistake) => {
                let mut subject = FaultySubject::new(mistake.fault);
                Box::new(
                    cases
                        .iter()
                        .map(move |case| subject.judge(&true_game(case)).is_some()),
                )
            }
            Self::Shows(situation) => Box::new(
                cases
                    .iter()
                    .map(move |case| true_game(case).situations().contains(situation)),
            ),
        }
    }
}

/// Returns the goals that none of `cases` meets.
pub fn gaps(cases: &[Case]) -> Vec<AuditGoal> {
    let situations = Situation::ALL
        .iter()
        .filter(|situation| situation.group() != SituationGroup::Play);
    let goals = Mistake::all()
        .iter()
        .map(AuditGoal::Catches)
        .chain(situations.copied().map(AuditGoal::Shows));
    goals
        .filter(|goal| !goal.met_by(cases).any(|is_met| is_met))
        .collect()
}

/// Returns cases of the gauntlet that together meet all of `gaps`. The choice is greedy: each case is the one that
/// meets the most remaining goals.
pub fn closing(gaps: &[AuditGoal]) -> Vec<&'static Case> {
    let mut open: Vec<Vec<bool>> = gaps
        .iter()
        .map(|goal| goal.met_by(gauntlet()).collect())
        .collect();
    let mut chosen = Vec::new();
    // `max_by_key` returns the last of equal maxima. The gauntlet has small cases first, so reversing it favours them.
    while let Some(best) = (0..gauntlet().len())
        .rev()
        .max_by_key(|&at| open.iter().filter(|met| met[at]).count())
        && open.extract_if(.., |met| met[best]).count() > 0
    {
        chosen.push(&gauntlet()[best]);
    }
    chosen
}
