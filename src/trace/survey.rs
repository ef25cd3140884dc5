//! Finds the situations that a true game shows.

use super::Situation::*;
use super::{Heading, Situations, Trace, Visits};
use crate::case::{Case, Cell, MAX_APPLES, MAX_SECONDS, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side};
use crate::engines::Ending;

const LONG_GAME: usize = 1_000;

#[derive(Default)]
pub struct Survey {
    visits: Visits,
}

impl Survey {
    pub fn situations(&mut self, case: &Case, game: &Trace) -> Situations {
        let path = self.along_the_path(case, game);
        path.union(self.at_the_end(case, game))
            .union(of_the_turns(case, game))
            .union(of_the_totals(case, game))
    }

    fn along_the_path(&mut self, case: &Case, game: &Trace) -> Situations {
        let mut found = Situations::default();
        let (states, size) = (game.states(), case.size());
        self.visits.forget();
        self.visits.mark(Cell::START, 0);
        for (state, second) in states[1..states.len() - 1].iter().zip(1..) {
            let (head, length) = (state.head, usize::from(state.length));
            if let Some(before) = self.visits.last(head) {
                found.insert_if(ReturnsToEatenCell, game.grew(before as usize));
                found.insert_if(GrazesTail, before as usize + length + 1 == second);
            } else if game.grew(second) {
                found.insert_if(AppleOnLastRow, head.row() == size);
                found.insert_if(AppleOnLastColumn, head.column() == size);
                found.insert_if(AppleInFarCorner, head == Cell::new(size, size));
                found.insert_if(AppleInLowerCorner, head == Cell::new(size, 1));
                found.insert_if(AppleAfterLastTurn, second as u32 > case.last_turn_time());
                found.insert_if(LateApple, second > LONG_GAME);
            }
            self.visits.mark(head, second as u32);
            if length >= 4 && !found.contains(TouchesItself) {
                let tail_laid = (second + 1 - length) as u32;
                let is_snake = |heading: &&Heading| self.visits.since(heading.ahead_of(head), tail_laid);
                found.insert_if(TouchesItself, Heading::CLOCKWISE.iter().filter(is_snake).count() > 1);
            }
        }
        found.insert_if(ReturnsToStart, self.visits.since(Cell::START, 1));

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
        found.insert_if(ending, true);
        found.insert_if(DiesOnEatenCell, case.apples().contains(&last.head));
        found.insert_if(DiesRightAfterApple, game.grew(seconds - 1));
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
            found.insert_if(TurnInFatalSecond, time == seconds);
            break;
        }
        clockwise += if turn.side == Side::Right { 1 } else { -1 };
        found.insert_if(FullCircleRight, clockwise == 4);
        found.insert_if(FullCircleLeft, clockwise == -4);
        found.insert_if(ConsecutiveTurns, taken > 0 && time == previous + 1);
        found.insert_if(TurnOnApple, game.grew(time));
        (taken, previous) = (taken + 1, time);
    }
    found.insert_if(DiesBeforeTurning, taken == 0);
    found.insert_if(DiesRightAfterTurn, taken > 0 && previous + 1 == seconds);
    found.insert_if(AllTurnsTaken, taken == MAX_TURNS);
    found
}

fn of_the_totals(case: &Case, game: &Trace) -> Situations {
    let (seconds, length) = (game.seconds(), usize::from(game.last().length));
    let (apples, turns, last_turn) = (case.apples().len(), case.turns().len(), case.last_turn_time());
    let area = u32::from(case.size()).pow(2);
    let mut found = Situations::default();
    found.insert_if(FullBoard, length == area as usize);
    found.insert_if(TurnsAfterDeath, last_turn > seconds);
    found.insert_if(UneatenApples, length <= apples);
    found.insert_if(LongLifeOnTinyBoard, case.size() <= 3 && seconds >= 100);
    found.insert_if(OutlivesArea, seconds > area + 1);
    found.insert_if(LongRunAfterLastTurn, seconds >= last_turn + 50);
    found.insert_if(LargeBoard, case.size() > 64);
    found.insert_if(VeryLongSnake, length >= 64);
    found.insert_if(LongSnake, length >= 30);
    found.insert_if(LongGame, seconds as usize > LONG_GAME);
    found.insert_if(LastStretch, seconds > 9_000);
    found.insert_if(SmallestBoard, case.size() == MIN_SIZE);
    found.insert_if(LargestBoard, case.size() == MAX_SIZE);
    found.insert_if(NoApples, apples == 0);
    found.insert_if(MostApples, apples == MAX_APPLES);
    found.insert_if(OneTurn, turns == 1);
    found.insert_if(MostTurns, turns == MAX_TURNS);
    found.insert_if(LatestTurn, last_turn == u32::from(MAX_TIME));
    found.insert_if(LongestSnake, length == MAX_APPLES + 1);
    found.insert_if(LongestGame, seconds == MAX_SECONDS);
    found
}
