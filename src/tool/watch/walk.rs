//! Where the program's head goes in one game, and which steps belong to which second.

use super::games::{Game, Spot, are_neighbours};
use super::head::Head;
use crate::harness::trace::Heading;

pub struct Walk<'a> {
    pub game: &'a Game,
    /// By second: the step at which the head has moved, and where to.
    pub moves: Vec<(usize, Spot)>,
    /// No move is missing at its end.
    pub is_whole: bool,
}

impl Walk<'_> {
    pub fn seconds(&self) -> usize {
        self.moves.len() - 1
    }

    /// How much more the program answers than this head has made moves.
    pub fn surplus(&self) -> Option<i64> {
        Some(self.game.answer?.saturating_sub(self.seconds() as i64))
    }

    /// The lines that make its moves, as far as the first jump.
    pub fn moving_lines(&self) -> impl Iterator<Item = u32> {
        let seconds = (1..=self.seconds()).take_while(|&second| self.heading(second).is_some());
        seconds.filter_map(|second| self.game.recording.steps[self.moves[second].0].ran.first().copied())
    }

    /// Some programs take the cell straight ahead, and replace it in the same round if a turn is due.
    pub fn drop_corrected_guess(&mut self) {
        let [.., (_, origin), (guessed_at, _), (step, spot)] = self.moves[..] else { return };
        let steps = &self.game.recording.steps;
        let is_same_round =
            steps[guessed_at + 1..=step].iter().all(|later| later.ran != steps[guessed_at].ran);
        if is_same_round && are_neighbours(origin, spot) {
            self.moves.remove(self.moves.len() - 2);
        }
    }

    /// For how many seconds it keeps to the true path.
    pub fn followed(&self) -> usize {
        (1..=self.seconds().min(self.game.seconds()))
            .take_while(|&second| self.moves[second].1 == self.game.head(second))
            .count()
    }

    /// The way it moves in `second`, unless it jumps.
    pub fn heading(&self, second: usize) -> Option<Heading> {
        let (from, to) = (self.moves[second - 1].1, self.moves[second].1);
        let offset = (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1));
        Heading::CLOCKWISE.into_iter().find(|way| (way.offset().0.into(), way.offset().1.into()) == offset)
    }

    /// The last step before the move of `second`, or of the whole game if it makes no such move.
    pub fn before_move(&self, second: usize) -> usize {
        self.moves.get(second).map_or(self.game.recording.steps.len(), |&(step, _)| step).saturating_sub(1)
    }

    /// The last second in which the program's state can be held against the true one.
    pub fn comparable(&self, head: &Head) -> usize {
        // The last move of a head that looks ahead is one that the program went no further with.
        let completed = self.seconds() - usize::from(head.looks_ahead || !self.is_whole);
        completed.min(self.followed()).min(self.game.seconds() - 1)
    }

    pub fn loops_after_last_move(&self) -> bool {
        let steps = &self.game.recording.steps;
        let top = self.loop_top(self.seconds() - 1).filter(|_| self.seconds() > 1);
        top.is_some_and(|top| {
            steps[self.moves[self.seconds()].0..].iter().any(|step| step.line == steps[top].line)
        })
    }

    /// The step at which the loop is entered.
    pub fn loop_entry(&self) -> Option<usize> {
        let steps = &self.game.recording.steps;
        let is_in_loop = |step: &usize| {
            steps[self.moves[1].0..self.before_move(2).max(self.moves[1].0)]
                .iter()
                .any(|later| later.line == steps[*step].line)
        };
        (0..self.moves[1].0 - 1).rev().take_while(is_in_loop).last()
    }

    /// The last step before the game's variables go out of use, after which they may hold anything.
    pub fn after_last_move(&self) -> usize {
        let (steps, last) = (&self.game.recording.steps, self.moves[self.seconds()].0);
        let depth = self
            .loop_top(self.seconds() - 1)
            .filter(|_| self.seconds() > 1)
            .map_or(0, |top| steps[top].depth);
        (last..steps.len()).take_while(|&step| steps[step].depth >= depth).last().unwrap_or(last)
    }

    /// The step between the move of `second` and the next one at which the loop comes round.
    pub fn loop_top(&self, second: usize) -> Option<usize> {
        let (from, to) = (self.moves[second].0, self.moves.get(second + 1)?.0);
        let steps = &self.game.recording.steps;
        (from..to)
            .rev()
            .filter(|&step| steps[step].line.is_some())
            .min_by_key(|&step| (steps[step].depth, steps[step].line))
    }
}
