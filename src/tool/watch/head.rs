//! The program's head, whose moves tell its seconds apart.
//!
//! Two numbers are taken for the head if, in game after game, they set out from (1, 1), move one
//! cell at a time, and make as many moves as the program then answers. They need not go the right
//! way, so the head of a program that takes every turn wrongly is found too.

use std::collections::BTreeSet;

use super::games::{Game, ORCHARD, START, STRAIGHT, Spot, TWINS, are_neighbours};
use super::recording::{owner, shown};
use super::walk::Walk;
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
    /// The lines that move it. Until one of them runs, the variables may hold anything.
    moving_lines: BTreeSet<u32>,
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
                moving_lines: BTreeSet::new(),
            })
        });
        let (_, mut head) =
            heads.filter_map(|head| head.tried_on(easy, real)).min_by_key(|(rank, _)| *rank)?;
        if head.is_crosswise(easy) {
            std::mem::swap(&mut head.row, &mut head.column);
        }
        Some(head)
    }

    /// A snake that sets out downwards looks like one that goes right, with its row taken for the column.
    /// It then seems to turn the wrong way, and to find its apples across the diagonal.
    fn is_crosswise(&self, easy: &[Game]) -> bool {
        let turns_down = |walk: Walk<'_>| walk.moves.get(2).is_some_and(|&(_, spot)| spot == (2, 2));
        let eats_across = |walk: Walk<'_>| {
            let lines = |second: usize| -> BTreeSet<_> {
                let round = &walk.game.recording.steps[walk.moves[second].0..walk.moves[second + 1].0];
                round.iter().map(|step| step.line).collect()
            };
            // A meal runs other lines. The apple on (3, 1) is met in second 2, and the one on (1, 5) in second 4.
            walk.seconds() > 5
                && (1..=4).rfind(|&second| lines(second) != lines(5)).is_some_and(|last| last <= 2)
        };
        self.walk(&easy[TWINS[0]]).is_some_and(turns_down)
            && self.walk(&easy[ORCHARD]).is_some_and(eats_across)
    }

    /// This head with what the games teach of it, and its rank, if it can be trusted.
    fn tried_on(mut self, easy: &[Game], real: Option<&Game>) -> Option<((i64, usize, usize), Self)> {
        let straight = &easy[STRAIGHT];
        let spots = self.spots(straight);
        let opening = spots.windows(2).rfind(|pair| [pair[0].1, pair[1].1] == [FIRST_MOVE, (1, 3)])?[0].0;
        // The games that open with that line show which lines make the moves in other directions.
        self.moving_lines.extend(straight.recording.steps[opening].ran.first());
        let opened: Vec<Walk<'_>> = easy.iter().filter_map(|game| self.walk(game)).collect();
        self.moving_lines.extend(opened.iter().flat_map(Walk::moving_lines));

        let walks: Vec<Walk<'_>> = easy.iter().filter_map(|game| self.walk(game)).collect();
        self.looks_ahead =
            walks.iter().any(|walk| walk.is_whole && !walk.game.is_on_board(walk.moves[walk.seconds()].1));
        // A tail is two moves behind the answer too, but it never leaves the board.
        let is_always_two_behind = self.looks_ahead && walks.iter().all(|walk| walk.surplus() == Some(2));
        let is_as_long_as_answer =
            |walk: &&Walk<'_>| is_always_two_behind || matches!(walk.surplus(), Some(-1..=1));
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
        // The counter of a loop that prints the board runs along the first row too, but always to its end.
        let turns_before_the_wall = |walk: &Walk<'_>| {
            let first_turn = walk.moves.iter().find(|(_, (row, _))| *row != START.0);
            first_turn.is_some_and(|(_, (_, column))| *column < walk.game.case.size().into())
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
            || !walks.iter().any(turns_before_the_wall)
        {
            return None;
        }
        let is_faultless = |walk: &&Walk<'_>| walk.followed() + 1 >= walk.game.seconds();
        if !are_named_alike(&self.row, &self.column) && walks.iter().filter(is_faultless).count() < easy.len()
        {
            return None;
        }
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
            are_neighbours(START, spot)
                && steps[step].ran.first().is_some_and(|line| self.moving_lines.contains(line))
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

/// As `ny` and `nx` are, or `head_row` and `head_col`, or a pair's `first` and `second`.
fn are_named_alike(row: &str, column: &str) -> bool {
    let plain = |name: &str| {
        pattern!(r"row|col(umn)?|\.(first|second)|\b[a-z]\b")
            .replace_all(&name.to_lowercase(), "_")
            .into_owned()
    };
    let (row, column) = (plain(row), plain(column));
    let differences: Vec<_> = row.chars().zip(column.chars()).filter(|(one, other)| one != other).collect();
    let are_axes = |&(one, other): &(char, char)| {
        ["xy", "rc", "ij", "ab", "hw", "0123"].iter().any(|axes| axes.contains(one) && axes.contains(other))
    };
    row.len() == column.len() && differences.len() <= 1 && differences.iter().all(are_axes)
}
