//! How strong a set of cases is: what it lets through, and the few cases that would stop that.

use snakediff::Case;
use snakediff::internal::{
    FaultySubject, Mistake, Situation, SituationGroup, Subject, gauntlet, true_game,
};

/// Something that a strong set of cases does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditGoal {
    Catches(&'static Mistake),
    Shows(Situation),
}

impl AuditGoal {
    /// Which of `cases` meet it.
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

/// The mistakes, endings and limits that `cases` miss.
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

/// Cases of the gauntlet that together meet every one of `gaps`, each chosen to meet the most.
pub fn closing(gaps: &[AuditGoal]) -> Vec<&'static Case> {
    let mut open: Vec<Vec<bool>> = gaps
        .iter()
        .map(|goal| goal.met_by(gauntlet()).collect())
        .collect();
    let mut chosen = Vec::new();
    // Of equally good cases the last that is looked at wins, so the smallest is looked at last.
    while let Some(best) = (0..gauntlet().len())
        .rev()
        .max_by_key(|&at| open.iter().filter(|met| met[at]).count())
        && open.extract_if(.., |met| met[best]).count() > 0
    {
        chosen.push(&gauntlet()[best]);
    }
    chosen
}
