//! Moves a fuzzer's games towards the events and values that none has shown yet.

use super::directed::Directed;
use crate::case::Case;
use crate::coverage::{CoverageMap, Goal, Value};
use crate::referee::Referee;

/// What it costs a fuzzer to run any case at all, in seconds of play.
const COST_OF_A_CASE: u64 = 200;

pub struct Explorer {
    coverage: CoverageMap,
    /// The goals of time and all the others. Each half gets as much work, or the long games would take nearly all.
    halves: [Half; 2],
    directed: Directed,
}

struct Half {
    goals: Vec<Goal>,
    /// Those that have not been aimed at, by event and kind of value. Some have been met by the way.
    open: Vec<Vec<Goal>>,
    work: u64,
}

impl Default for Explorer {
    fn default() -> Self {
        let is_of_time = |goal: &Goal| {
            matches!(
                goal.value,
                Value::Second(_) | Value::Entered(_) | Value::Gap(_)
            )
        };
        let (of_time, others) = Goal::possible().partition(is_of_time);
        Self {
            coverage: CoverageMap::default(),
            halves: [of_time, others].map(|goals| Half {
                goals,
                open: Vec::new(),
                work: 0,
            }),
            directed: Directed::new(0),
        }
    }
}

impl Explorer {
    /// Takes note of a game that was played, and returns the goals that it is the first to meet.
    pub fn observe(&mut self, case: &Case) -> &[Goal] {
        self.coverage.record(case)
    }

    /// A case that starts as `case` does where it can, and meets a goal that is new. `random` picks the goal.
    pub fn mutate(&mut self, case: &Case, random: u32) -> Case {
        let half = self
            .halves
            .iter_mut()
            .min_by_key(|half| half.work)
            .expect("there are two");
        let goal = half.next_goal(&mut self.coverage, random as usize);
        let made = self.directed.make(&goal.constraints(), case);
        let made = made.unwrap_or_else(|reason| panic!("{goal:?} is not met: {reason}"));
        // One engine moves the whole snake in each second.
        let referee = Referee::of(&made);
        let cost_of_a_second = 1 + u32::from(referee.game().last().length) / 32;
        half.work += COST_OF_A_CASE + u64::from(referee.game().seconds() * cost_of_a_second);
        made
    }
}

impl Half {
    /// When every goal has been met, all are open again, and get other games than before.
    fn next_goal(&mut self, coverage: &mut CoverageMap, random: usize) -> Goal {
        // The remainder picks a kind of goal, and the quotient a goal of that kind. A prime keeps the two independent.
        const SPLIT: usize = 251;
        let (mut kind, place) = (random % SPLIT, random / SPLIT);
        loop {
            if self.open.is_empty() {
                self.reopen(coverage);
            }
            // Each kind is as likely as any other, so the few limits do not wait for the many cells.
            kind %= self.open.len();
            let goals = &mut self.open[kind];
            let goal = goals.swap_remove(place % goals.len());
            if goals.is_empty() {
                self.open.remove(kind);
            }
            if !coverage.has(goal) {
                return goal;
            }
        }
    }

    fn reopen(&mut self, coverage: &mut CoverageMap) {
        let kind = |goal: &Goal| (goal.event, std::mem::discriminant(&goal.value));
        self.open = self
            .goals
            .chunk_by(|one, next| kind(one) == kind(next))
            .map(Vec::from)
            .collect();
        self.goals.iter().for_each(|&goal| coverage.forget(goal));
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
            assert!(!explorer.observe(&case).is_empty(), "{case}");
        }
    }
}
