//! Where a program's head goes in one game, and which steps belong to which second.

use std::collections::BTreeSet;

use super::games::{Game, START, Spot, are_neighbours};
use super::recording::Step;
use crate::harness::trace::Heading;

/// Two numbers that are taken for a row and a column. Their moves tell the program's seconds apart.
#[derive(Clone, Default)]
pub struct Head {
    pub variables: [String; 2],
    /// The number that the program gives to the first row and column.
    pub first: i64,
    /// It takes the next cell before that is checked, and so makes the fatal move too.
    pub looks_ahead: bool,
    /// The lines that move it. Until one of them runs, the variables may hold anything.
    pub moving_lines: BTreeSet<u32>,
    /// The lines with which a round of the game's loop begins.
    pub top_lines: BTreeSet<u32>,
    /// The lines that come next when such a round is played.
    pub inner_lines: BTreeSet<u32>,
}

impl Head {
    /// Each step at which the two numbers change.
    pub fn spots(&self, game: &Game) -> Vec<(usize, Spot)> {
        let [row, column] = self.variables.each_ref().map(|name| game.recording.timeline(name));
        let steps: BTreeSet<usize> = row.0.iter().chain(&column.0).map(|&(step, _)| step).collect();
        let counted = |number: i64| number.saturating_add(1 - self.first);
        let spot = |step| Some((step, (counted(row.at(step).number()?), counted(column.at(step).number()?))));
        let mut spots: Vec<_> = steps.into_iter().filter_map(spot).collect();
        spots.dedup_by_key(|(_, spot)| *spot);
        spots
    }

    pub fn walk<'a>(&self, game: &'a Game) -> Walk<'a> {
        let steps = &game.recording.steps;
        let is_by_moving_line =
            |step: usize| steps[step].ran.first().is_some_and(|line| self.moving_lines.contains(line));
        let is_opening =
            |&(step, spot): &(usize, Spot)| are_neighbours(START, spot) && is_by_moving_line(step);
        let begins_round = |step: &Step| step.line.is_some_and(|line| self.top_lines.contains(&line));
        let (mut moves, mut is_whole) = (vec![(0, START)], game.recording.is_complete);
        for (step, spot) in self.spots(game).into_iter().skip_while(|spot| !is_opening(spot)) {
            if steps[step].follows_gap {
                is_whole = false;
                break;
            }
            // One move may take two lines, or be guessed and then corrected in the same round.
            if let [.., (_, origin), (earlier, _)] = moves[..] {
                let is_new_round =
                    steps[earlier + 1..=step].iter().any(|later| later.ran == steps[earlier].ran)
                        || steps[earlier..step].iter().any(begins_round);
                let is_same_move = step - earlier == 1 || are_neighbours(origin, spot);
                match (is_new_round, spot == origin) {
                    // It steps back from a cell that it may not enter, which is no move.
                    (false, true) if !is_by_moving_line(step) => break,
                    (false, false) if is_same_move => _ = moves.pop(),
                    _ => {}
                }
            }
            moves.push((step, spot));
        }
        // A test at the top of the loop may still be about the move that was made, if the head looks ahead.
        let is_played = |top: usize| {
            !self.looks_ahead
                || game.recording.line_after(top).is_some_and(|line| self.inner_lines.contains(&line))
        };
        let has_come_round =
            (moves[moves.len() - 1].0..steps.len()).any(|top| begins_round(&steps[top]) && is_played(top));
        Walk { game, moves, is_whole, looks_ahead: self.looks_ahead, has_come_round }
    }
}

pub struct Walk<'a> {
    pub game: &'a Game,
    /// By second: the step at which the head has moved, and where to.
    pub moves: Vec<(usize, Spot)>,
    /// No move is missing at its end.
    pub is_whole: bool,
    pub looks_ahead: bool,
    /// After its last move another round begins.
    pub has_come_round: bool,
}

impl Walk<'_> {
    pub fn seconds(&self) -> usize {
        self.moves.len() - 1
    }

    pub fn steps(&self) -> &[Step] {
        &self.game.recording.steps
    }

    /// For how many seconds it keeps to the true path.
    pub fn followed(&self) -> usize {
        let seconds = 1..=self.seconds().min(self.game.seconds());
        seconds.take_while(|&second| self.moves[second].1 == self.game.head(second)).count()
    }

    /// The way it moves in `second`, unless it jumps.
    pub fn heading(&self, second: usize) -> Option<Heading> {
        let (from, to) = (self.moves[second - 1].1, self.moves.get(second)?.1);
        let offset = (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1));
        Heading::CLOCKWISE.into_iter().find(|way| (way.offset().0.into(), way.offset().1.into()) == offset)
    }

    /// The last second in which the program's state can be held against the true one.
    pub fn comparable(&self) -> usize {
        let is_last_move_unfinished = !self.is_whole || !self.has_come_round;
        let completed = self.seconds().saturating_sub(is_last_move_unfinished.into());
        completed.min(self.followed()).min(self.game.seconds() - 1)
    }

    /// The last step before the move of `second`. Without such a move, the last at which the game's
    /// variables are still in use.
    pub fn before_move(&self, second: usize) -> usize {
        let (steps, last) = (self.steps(), self.moves[self.seconds()].0);
        let depth = self.loop_top(self.seconds().saturating_sub(1)).map_or(0, |top| steps[top].depth);
        let in_use =
            || (last..steps.len()).take_while(|&step| steps[step].depth >= depth).last().unwrap_or(last);
        self.moves.get(second).map_or_else(in_use, |&(step, _)| step.saturating_sub(1))
    }

    /// The step between the move of `second` and the next one at which a round of the loop begins.
    pub fn loop_top(&self, second: usize) -> Option<usize> {
        let (from, to, steps) = (self.moves[second].0, self.moves.get(second + 1)?.0, self.steps());
        if second == 0 {
            let first_round = &steps[to..self.moves.get(2).map_or(steps.len(), |next| next.0)];
            let runs_again = |step: &usize| first_round.iter().any(|later| later.line == steps[*step].line);
            return (0..to.saturating_sub(1)).rev().take_while(runs_again).last();
        }
        let lines = (from..to).rev().filter(|&step| steps[step].line.is_some());
        lines.min_by_key(|&step| (steps[step].depth, steps[step].line))
    }
}
