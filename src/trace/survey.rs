//! Finds the situations that a true game shows.

use super::Situation::*;
use super::{Heading, Situation, Situations, Trace, Visits};
use crate::case::{Case, Cell, MAX_APPLES, MAX_SECONDS, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side};
use crate::engine::Ending;

const LONG_GAME: usize = 1_000;

#[derive(Default)]
pub struct Survey {
    visits: Visits,
}

impl Survey {
    pub fn situations(&mut self, case: &Case, game: &Trace) -> Situations {
        let path = self.along_the_path(case, game);
        path | self.at_the_end(case, game) | of_the_turns(case, game) | of_the_totals(case, game)
    }

    fn along_the_path(&mut self, case: &Case, game: &Trace) -> Situations {
        let mut found = Situations::default();
        let (states, size) = (game.states(), case.size());
        self.visits.forget();
        self.visits.mark(Cell::START, 0);
        for (state, second) in states[1..states.len() - 1].iter().zip(1..) {
            let (head, length) = (state.head, usize::from(state.length));
            if let Some(before) = self.visits.last(head) {
                found |= when(ReturnsToEatenCell, game.grew(before as usize));
                found |= when(GrazesTail, before as usize + length + 1 == second);
            } else if game.grew(second) {
                found |= when(AppleOnLastRow, head.row() == size);
                found |= when(AppleOnLastColumn, head.column() == size);
                found |= when(AppleInFarCorner, head == Cell::new(size, size));
                found |= when(AppleInLowerCorner, head == Cell::new(size, 1));
                found |= when(AppleAfterLastTurn, second as u32 > case.last_turn_time());
                found |= when(LateApple, second > LONG_GAME);
            }
            self.visits.mark(head, second as u32);
            if length >= 4 && !found.contains(TouchesItself) {
                let tail_laid = (second + 1 - length) as u32;
                let is_snake = |heading: &&Heading| self.visits.since(heading.ahead_of(head), tail_laid);
                found |= when(TouchesItself, Heading::CLOCKWISE.iter().filter(is_snake).count() > 1);
            }
        }
        found |= when(ReturnsToStart, self.visits.since(Cell::START, 1));

        found
    }

    fn at_the_end(&self, case: &Case, game: &Trace) -> Situations {
        let (last, seconds) = (game.last(), game.seconds() as usize);
        let ending = match self.visits.last(last.head) {
            _ if last.ending == Some(Ending::Wall) => {
                [TopWall, RightWall, BottomWall, LeftWall][game.heading(seconds) as usize]
            }
            Some(0) => StartCell,
            _ if last.head == last.tail => Tail,
            _ => Body,
        };
        let mut found = Situations::default();
        found |= ending;
        found |= when(DiesOnEatenCell, case.apples().contains(&last.head));
        found |= when(DiesRightAfterApple, game.grew(seconds - 1));
        found
    }
}

fn of_the_turns(case: &Case, game: &Trace) -> Situations {
    let mut found = Situations::default();
    let seconds = game.seconds() as usize;
    let (mut taken, mut previous, mut clockwise) = (0, 0, 0);
    for turn in case.turns() {
        let time = usize::from(turn.time);
        if time >= seconds {
            found |= when(TurnInFatalSecond, time == seconds);
            break;
        }
        clockwise += if turn.side == Side::Right { 1 } else { -1 };
        found |= when(FullCircleRight, clockwise == 4);
        found |= when(FullCircleLeft, clockwise == -4);
        found |= when(ConsecutiveTurns, taken > 0 && time == previous + 1);
        found |= when(TurnOnApple, game.grew(time));
        (taken, previous) = (taken + 1, time);
    }
    found |= when(DiesBeforeTurning, taken == 0);
    found |= when(DiesRightAfterTurn, taken > 0 && previous + 1 == seconds);
    found |= when(AllTurnsTaken, taken == MAX_TURNS);
    found
}

fn of_the_totals(case: &Case, game: &Trace) -> Situations {
    let (seconds, length) = (game.seconds(), usize::from(game.last().length));
    let (apples, turns, last_turn) = (case.apples().len(), case.turns().len(), case.last_turn_time());
    let area = u32::from(case.size()).pow(2);
    let mut found = Situations::default();
    found |= when(FullBoard, length == area as usize);
    found |= when(TurnsAfterDeath, last_turn > seconds);
    found |= when(UneatenApples, length <= apples);
    found |= when(LongLifeOnTinyBoard, case.size() <= 3 && seconds >= 100);
    found |= when(OutlivesArea, seconds > area + 1);
    found |= when(LongRunAfterLastTurn, seconds >= last_turn + 50);
    found |= when(LargeBoard, case.size() > 64);
    found |= when(VeryLongSnake, length >= 64);
    found |= when(LongSnake, length >= 30);
    found |= when(LongGame, seconds as usize > LONG_GAME);
    found |= when(LastStretch, seconds > 9_000);
    found |= when(SmallestBoard, case.size() == MIN_SIZE);
    found |= when(LargestBoard, case.size() == MAX_SIZE);
    found |= when(NoApples, apples == 0);
    found |= when(MostApples, apples == MAX_APPLES);
    found |= when(OneTurn, turns == 1);
    found |= when(MostTurns, turns == MAX_TURNS);
    found |= when(LatestTurn, last_turn == u32::from(MAX_TIME));
    found |= when(LongestSnake, length == MAX_APPLES + 1);
    found |= when(LongestGame, seconds == MAX_SECONDS);
    found
}

fn when(situation: Situation, holds: bool) -> Situations {
    if holds { situation.into() } else { Situations::empty() }
}
