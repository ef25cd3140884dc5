//! Mutates a fuzzer's case so that it meets a coverage goal that no case has met yet. `fuzz::steering` calls it.

use super::directed::DirectedGenerator;
use crate::case::Case;
use crate::coverage::{CoverageMap, Goal, GoalValue};
use crate::referee::true_game;

/// The fuzzer's fixed cost for running any case, expressed in seconds of play.
const COST_OF_A_CASE: u64 = 200;

/// Remembers which goals the fuzzer's cases have met, and makes cases for the others.
pub struct GoalMutator {
    coverage: CoverageMap,
    /// One queue for the goals whose value is a time, and one for all the others. Each gets an equal share of the work, or the long
    /// games of the first would take nearly all of it.
    queues: [GoalQueue; 2],
    directed: DirectedGenerator,
}

/// Some of the goals, and which of them are still to be aimed at.
struct GoalQueue {
    goals: Vec<Goal>,
    /// The goals that have not been aimed at, grouped by event and kind of value. A game may have met some by chance.
    open: Vec<Vec<Goal>>,
    /// The estimated cost of the cases that have been made for this queue, in seconds of play.
    work: u64,
}

impl Default for GoalMutator {
    fn default() -> Self {
        let is_of_time = |goal: &Goal| {
            matches!(
                goal.value,
                GoalValue::Second(_) | GoalValue::Entered(_) | GoalValue::Gap(_)
            )
        };
        let (of_time, others) = Goal::possible().partition(is_of_time);
        Self {
            coverage: CoverageMap::default(),
            queues: [of_time, others].map(|goals| GoalQueue {
                goals,
                open: Vec::new(),
                work: 0,
            }),
            directed: DirectedGenerator::new(0),
        }
    }
}

impl GoalMutator {
    /// Records the goals that `case` meets, and returns those that it is the first to meet.
    pub fn observe(&mut self, case: &Case) -> &[Goal] {
        self.coverage.record(&true_game(case))
    }

    /// Makes a case that meets a new goal, and that starts as `case` does where it can. `random` picks the goal.
    pub fn mutate(&mut self, case: &Case, random: u32) -> Case {
        let queue = self
            .queues
            .iter_mut()
            .min_by_key(|queue| queue.work)
            .expect("there are two");
        let goal = queue.next_goal(&mut self.coverage, random as usize);
        let made = self.directed.make(&goal.constraints(), case);
        let made = made.unwrap_or_else(|reason| panic!("{goal:?} is not met: {reason}"));
        // `queue-rotation` moves the whole snake in each second, so a longer snake costs more.
        let trace = true_game(&made).trace;
        let cost_of_a_second = 1 + u32::from(trace.last().length) / 32;
        queue.work += COST_OF_A_CASE + u64::from(trace.seconds() * cost_of_a_second);
        made
    }
}

impl GoalQueue {
    /// Picks a goal that has not been met. Once all have been, they are reopened, and get other games than before.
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

    /// Makes all the goals of this queue open and unmet again.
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
    use crate::generate::{from_fuzzer_input, to_fuzzer_input};

    #[test]
    fn each_mutation_meets_a_new_goal_and_survives_as_bytes() {
        let (mut mutator, mut case) = (GoalMutator::default(), Case::smallest());
        for round in 0..500_u32 {
            case = mutator.mutate(&case, round.wrapping_mul(2_654_435_761));
            assert_eq!(from_fuzzer_input(&to_fuzzer_input(&case)), case);
            assert!(!mutator.observe(&case).is_empty(), "{case}");
        }
    }
}
