//! Moves a fuzzer's games towards the events and values that none has shown yet.

use super::directed::Directed;
use crate::case::Case;
use crate::coverage::{CoverageMap, Goal};

pub struct Explorer {
    coverage: CoverageMap,
    /// The goals that have not been aimed at, by event and kind of value. Some have been met by the way.
    open: Vec<Vec<Goal>>,
    directed: Directed,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            coverage: CoverageMap::default(),
            open: goals_by_kind(),
            directed: Directed::new(0),
        }
    }
}

fn goals_by_kind() -> Vec<Vec<Goal>> {
    let kind = |goal: &Goal| (goal.event, std::mem::discriminant(&goal.value));
    Goal::possible()
        .collect::<Vec<_>>()
        .chunk_by(|one, next| kind(one) == kind(next))
        .map(Vec::from)
        .collect()
}

impl Explorer {
    /// Takes note of a game that was played, and tells `on_new` each goal that it is the first to meet.
    pub fn observe(&mut self, case: &Case, on_new: impl FnMut(Goal)) {
        self.coverage.record(case, on_new);
    }

    /// A case that starts as `case` does where it can, and meets a goal that is new. `random` picks the goal.
    ///
    /// When every goal has been met, all are open again, and get other games than before.
    pub fn mutate(&mut self, case: &Case, random: u32) -> Case {
        // The remainder picks a kind of goal, and the quotient a goal of that kind. A prime keeps the two independent.
        const SPLIT: usize = 251;
        let (mut kind, place) = (random as usize % SPLIT, random as usize / SPLIT);
        loop {
            if self.open.is_empty() {
                (self.coverage, self.open) = (CoverageMap::default(), goals_by_kind());
            }
            // Each kind is as likely as any other, so the few limits do not wait for the many cells.
            kind %= self.open.len();
            let goals = &mut self.open[kind];
            let goal = goals.swap_remove(place % goals.len());
            if goals.is_empty() {
                self.open.remove(kind);
            }
            if !self.coverage.has(goal) {
                let made = self.directed.make(&goal.constraints(), case);
                return made.unwrap_or_else(|reason| panic!("{goal:?} is not met: {reason}"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{from_bytes, written_out};

    #[test]
    fn each_mutation_meets_a_new_goal_and_survives_as_bytes() {
        let (mut explorer, mut case) = (Explorer::default(), Case::smallest());
        for round in 0..500_u32 {
            case = explorer.mutate(&case, round.wrapping_mul(2_654_435_761));
            assert_eq!(from_bytes(&written_out(&case)), case);
            let mut new = 0;
            explorer.observe(&case, |_| new += 1);
            assert!(new > 0, "{case}");
        }
    }
}
