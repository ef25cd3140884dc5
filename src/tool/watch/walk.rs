//! The program's head, whose moves tell its seconds apart.
//!
//! Two numbers are taken for the head if, in game after game, they set out from (1, 2), move one
//! cell at a time, and make as many moves as the program then answers. They need not go the right
//! way, so the head of a program that takes every turn wrongly is found too.

use std::collections::BTreeSet;

use super::games::{Game, START, STRAIGHT, Spot};
use super::recording::shown;
use crate::harness::trace::Heading;
use crate::tool::text::pattern;

const FIRST_MOVE: Spot = (1, 2);

#[derive(Clone)]
pub struct Head {
    pub row: String,
    pub column: String,
    /// The number that the program gives to the first row and column.
    pub first: i64,
    /// It takes the next cell before that is checked, and so makes the fatal move too.
    pub looks_ahead: bool,
    /// The line that makes the first move. Before that the variables may hold anything.
    opening_line: Option<u32>,
}

/// Where the head goes in one game.
pub struct Walk<'a> {
    pub game: &'a Game,
    /// By second: the step at which the head has moved, and where to.
    pub moves: Vec<(usize, Spot)>,
    /// No move is missing at its end.
    pub is_whole: bool,
}

impl Head {
    /// Of several that do equally well, one that lasts through the `real` case is preferred.
    pub fn find(easy: &[Game], real: Option<&Game>) -> Option<Self> {
        let straight = &easy[STRAIGHT].recording;
        let counts_up = |name: &&String| {
            let values: Vec<_> =
                straight.timeline(name).0.iter().filter_map(|(_, value)| value.number()).collect();
            values.windows(2).any(|pair| pair == [2, 3])
        };
        let pairs = straight.scalars().filter(counts_up).flat_map(|column| {
            straight.scalars().filter(|row| owner(row) == owner(column)).map(move |row| (row, column))
        });
        let heads = pairs.flat_map(|(row, column)| {
            [0, 1].map(|first| Self {
                row: row.clone(),
                column: column.clone(),
                first,
                looks_ahead: false,
                opening_line: None,
            })
        });
        heads.filter_map(|head| head.tried_on(easy, real)).min_by_key(|(rank, _)| *rank).map(|(_, head)| head)
    }

    /// This head with what the games teach of it, and its rank, if it can be trusted.
    fn tried_on(mut self, easy: &[Game], real: Option<&Game>) -> Option<((i64, usize, usize), Self)> {
        let straight = &easy[STRAIGHT];
        let spots = self.spots(straight);
        let opening = spots.windows(2).rfind(|pair| [pair[0].1, pair[1].1] == [FIRST_MOVE, (1, 3)])?[0].0;
        self.opening_line = straight.recording.steps[opening].ran.first().copied();

        let walks: Vec<Walk<'_>> = easy.iter().filter_map(|game| self.walk(game)).collect();
        let is_as_long_as_answer = |walk: &&Walk<'_>| {
            walk.game.answer.is_some_and(|answer| (answer - walk.seconds() as i64).abs() <= 1)
        };
        let is_plausible =
            |walk: &&Walk<'_>| is_as_long_as_answer(walk) || walk.followed() + 1 >= walk.game.seconds();
        // A turn counter and a clock make a row and a column too, but never keep to a column.
        let changes_row = |walk: &Walk<'_>| {
            let is_vertical: Vec<bool> = (1..=walk.seconds())
                .map_while(|second| walk.heading(second))
                .map(|way| way.offset().0 != 0)
                .collect();
            let dies_at_the_top = is_vertical.len() == walk.seconds()
                && walk.moves[walk.seconds()].1.0 == 0
                && is_as_long_as_answer(&walk);
            dies_at_the_top || is_vertical.windows(2).any(|pair| pair == [true, true])
        };
        // A program that is right in some game cannot have a head that stops short in it.
        let stops_short = |walk: &Walk<'_>| {
            walk.is_whole
                && walk.game.is_answered_rightly()
                && walk.followed() == walk.seconds()
                && !is_as_long_as_answer(&walk)
        };
        if walks.iter().filter(is_plausible).count() < 3
            || !walks.iter().any(changes_row)
            || walks.iter().any(stops_short)
        {
            return None;
        }
        let is_faultless = |walk: &&Walk<'_>| walk.followed() + 1 >= walk.game.seconds();
        if !are_named_alike(&self.row, &self.column) && walks.iter().filter(is_faultless).count() < easy.len()
        {
            return None;
        }
        self.looks_ahead = walks.iter().any(|walk| {
            let last = walk.moves[walk.seconds()].1;
            walk.is_whole && !walk.game.is_on_board(last)
        });
        let followed: usize =
            walks.iter().chain(&real.and_then(|game| self.walk(game))).map(Walk::followed).sum();
        // Of several copies of the head, the first to move is the one that the others are set from.
        Some(((-(followed as i64), opening, self.row.len()), self))
    }

    /// Each step at which the two numbers change.
    fn spots(&self, game: &Game) -> Vec<(usize, Spot)> {
        let [row, column] = [&self.row, &self.column].map(|name| game.recording.timeline(name));
        let steps: BTreeSet<usize> = row.0.iter().chain(&column.0).map(|&(step, _)| step).collect();
        let counted = |number: i64| number.saturating_add(1 - self.first);
        let spot = |step| Some((step, (counted(row.at(step).number()?), counted(column.at(step).number()?))));
        let mut spots: Vec<_> = steps.into_iter().filter_map(spot).collect();
        spots.dedup_by_key(|(_, spot)| *spot);
        spots
    }

    pub fn walk<'a>(&self, game: &'a Game) -> Option<Walk<'a>> {
        let steps = &game.recording.steps;
        let is_opening = |&(step, spot): &(usize, Spot)| {
            spot == FIRST_MOVE && steps[step].ran.first() == self.opening_line.as_ref()
        };
        let mut walk = Walk { game, moves: vec![(0, START)], is_whole: game.recording.is_complete };
        for (step, spot) in self.spots(game).into_iter().skip_while(|spot| !is_opening(spot)) {
            if steps[step].follows_gap {
                walk.is_whole = false;
                break;
            }
            // The row and the column may be written by two lines of one move.
            let is_same_move = |before: &mut (usize, Spot)| {
                before.0 > 0 && step - before.0 == 1 && steps[step].ran != steps[before.0].ran
            };
            walk.moves.pop_if(is_same_move);
            walk.moves.push((step, spot));
            walk.drop_corrected_guess();
        }
        (walk.seconds() > 0).then_some(walk)
    }

    /// Its variables, as the source names them.
    pub fn name(&self) -> String {
        let [row, column] = [shown(&self.row), shown(&self.column)];
        match row.rsplit_once(['[', '.']).zip(column.rsplit_once(['[', '.'])) {
            Some(((owner, _), (other, _))) if owner == other && !["this", "self"].contains(&owner) => {
                owner.into()
            }
            _ => format!("{row}, {column}"),
        }
    }
}

/// The function, object or list that a variable belongs to.
fn owner(name: &str) -> &str {
    name.rsplit_once([':', '.', '[']).map_or("", |(owner, _)| owner)
}

/// As `ny` and `nx` are, or `head_row` and `head_col`, or `first` and `second`.
fn are_named_alike(row: &str, column: &str) -> bool {
    let plain = |name: &str| {
        pattern!(r"row|col(umn)?|first|second|\b[a-z]\b").replace_all(&name.to_lowercase(), "_").into_owned()
    };
    let (row, column) = (plain(row), plain(column));
    row.len() == column.len()
        && row.chars().zip(column.chars()).filter(|(one, other)| one != other).count() <= 1
}

impl Walk<'_> {
    pub fn seconds(&self) -> usize {
        self.moves.len() - 1
    }

    /// Some programs take the cell straight ahead, and replace it in the same round if a turn is due.
    fn drop_corrected_guess(&mut self) {
        let [.., (_, origin), (guessed_at, _), (step, spot)] = self.moves[..] else { return };
        let steps = &self.game.recording.steps;
        let is_same_round =
            steps[guessed_at + 1..=step].iter().all(|later| later.ran != steps[guessed_at].ran);
        if is_same_round && origin.0.abs_diff(spot.0).saturating_add(origin.1.abs_diff(spot.1)) == 1 {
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
