//! The edits that are left to try, dealt out in rounds.
//!
//! A C or C++ edit that needs a build of its own costs as much as hundreds that share one. So those
//! wait in a lane of their own, and the others may overtake them.

use std::collections::VecDeque;

use super::edits::{Edit, Hints, Kind};
use super::screen::Mode;
use crate::syntax::Grammar;

/// A round takes no edit that is less likely than the other lane's first by more than this.
const MOST_LEAD: i32 = 2;
/// Most edits that are apart change the size or the first values of an array, so they wait less when those are suspected.
const HANDICAP: i32 = 6;
const HANDICAP_IF_SUSPECTED: i32 = 2;
/// A C compiler's time goes into the headers, and hardly grows with the batch.
const BATCH_OF_C: usize = 600;
const BATCH_OF_JAVA: usize = 100;
const BATCH_OF_SCRIPTS: usize = 200;
const BATCH_OF_FRESH_PROCESSES: usize = 10;
/// Most fixes come early, so the first round is this many times smaller, and each is twice the one before.
const FIRST_ROUND_SMALLER: usize = 4;

pub struct Queue {
    batched: VecDeque<Edit>,
    apart: VecDeque<Edit>,
    /// How many edits a screen takes at once, now and at most.
    batch_size: usize,
    full_size: usize,
    /// Added to the cost of the edits that are apart. It grows with each round that is spent on them.
    handicap: i32,
    last_round_was_apart: bool,
}

impl Queue {
    /// `edits` come with the likeliest first.
    pub fn new(
        grammar: Grammar,
        mode: Mode,
        hints: &Hints,
        edits: Vec<Edit>,
        is_apart: impl FnMut(&Edit) -> bool,
    ) -> Self {
        let (apart, batched) = edits.into_iter().partition(is_apart);
        let full_size: usize = match (mode, grammar) {
            (Mode::Fresh, _) => BATCH_OF_FRESH_PROCESSES,
            (_, Grammar::C) => BATCH_OF_C,
            (_, Grammar::Java) => BATCH_OF_JAVA,
            _ => BATCH_OF_SCRIPTS,
        };
        let handicap = if hints.kinds.contains(&Kind::Size) || hints.is_uninitialised {
            HANDICAP_IF_SUSPECTED
        } else {
            HANDICAP
        };
        Self {
            batched,
            apart,
            batch_size: full_size.div_ceil(FIRST_ROUND_SMALLER),
            full_size,
            handicap,
            last_round_was_apart: false,
        }
    }

    pub fn next_cost(&self) -> Option<i32> {
        self.batched
            .front()
            .map(|edit| edit.cost)
            .into_iter()
            .chain(self.next_cost_apart())
            .min()
    }

    pub fn batched(&self) -> impl Iterator<Item = &Edit> {
        self.batched.iter()
    }

    /// Puts these edits in the next round that shares a build.
    pub fn bring_forward(&mut self, is_urgent: impl Fn(&Edit) -> bool) {
        let batched = self.batched.make_contiguous();
        batched.sort_by_key(|edit| !is_urgent(edit));
    }

    fn next_cost_apart(&self) -> Option<i32> {
        self.apart.front().map(|edit| edit.cost + self.handicap)
    }

    pub fn take_round(&mut self, screens: usize) -> Vec<Edit> {
        self.last_round_was_apart = self.batched.front().map(|edit| edit.cost) != self.next_cost();
        if self.last_round_was_apart {
            self.handicap += 1;
            return self.apart.drain(..screens.min(self.apart.len())).collect();
        }
        let most_cost = self
            .next_cost_apart()
            .map_or(i32::MAX, |cost| cost + MOST_LEAD);
        let count = self.batch_size * screens;
        self.batch_size = self.full_size.min(2 * self.batch_size);
        let next = || self.batched.pop_front_if(|edit| edit.cost <= most_cost);
        std::iter::from_fn(next).take(count).collect()
    }

    /// Takes back the end of the last round, which was not tried.
    pub fn put_back(&mut self, edits: impl DoubleEndedIterator<Item = Edit>) {
        let lane = if self.last_round_was_apart {
            &mut self.apart
        } else {
            &mut self.batched
        };
        edits.rev().for_each(|edit| lane.push_front(edit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_is_brought_forward_leaves_the_others_in_order() {
        let edits = [1, 2, 3, 4].map(|cost| Edit {
            cost,
            ..Edit::none()
        });
        let (hints, none_apart) = (Hints::default(), |_: &Edit| false);
        let mut queue = Queue::new(
            Grammar::Python,
            Mode::Fresh,
            &hints,
            edits.into(),
            none_apart,
        );
        queue.bring_forward(|edit| edit.cost == 4);
        let costs: Vec<_> = queue.take_round(1).iter().map(|edit| edit.cost).collect();
        assert_eq!(costs, [4, 1, 2]);
    }

    #[test]
    fn an_edit_with_its_own_build_holds_up_only_far_fetched_ones() {
        let edits = [1, 2, 3, 6, 7].map(|cost| Edit {
            cost,
            ..Edit::none()
        });
        let hints = Hints {
            kinds: vec![Kind::Size],
            ..Hints::default()
        };
        let mut queue = Queue::new(
            Grammar::C,
            Mode::Batched(crate::program::Flavour::Checked),
            &hints,
            edits.into(),
            |edit| edit.cost == 2,
        );
        let rounds = [(); 4].map(|()| {
            queue
                .take_round(2)
                .iter()
                .map(|edit| edit.cost)
                .collect::<Vec<_>>()
        });
        assert_eq!(rounds, [vec![1, 3, 6], vec![2], vec![7], vec![]]);
    }
}
