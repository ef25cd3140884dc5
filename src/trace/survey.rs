//! Finds the situations that a true game shows.

use super::Situation::*;
use super::{Heading, Situations, Trace, Visits};
use crate::case::{
    Case, Cell, MAX_APPLES, MAX_SECONDS, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side,
};
use crate::engine::Ending;

const LONG_GAME: usize = 1_000;

#[derive(Default)]
pub struct Survey {
    visits: Visits,
}

impl Survey {
    pub fn situations(&mut self, case: &Case, game: &Trace) -> Situations {
        let mut found = Situations::default();
        self.along_the_path(case, game, &mut found);
        self.at_the_end(case, game, &mut found);
        of_the_turns(case, game, &mut found);
        of_the_totals(case, game, &mut found);
        found
    }

    fn along_the_path(&mut self, case: &Case, game: &Trace, found: &mut Situations) {
        let (states, size) = (game.states(), case.size());
        self.visits.forget();
        self.visits.mark(Cell::START, 0);
        for (state, second) in states[1..states.len() - 1].iter().zip(1..) {
            let (head, length) = (state.head, usize::from(state.length));
            if let Some(before) = self.visits.last(head) {
                found.add_if(ReturnsToEatenCell, game.grew(before as usize));
                found.add_if(GrazesTail, before as usize + length + 1 == second);
            } else if game.grew(second) {
                found.add_if(AppleOnLastRow, head.row() == size);
                found.add_if(AppleOnLastColumn, head.column() == size);
                found.add_if(AppleInFarCorner, head == Cell::new(size, size));
                found.add_if(AppleInLowerCorner, head == Cell::new(size, 1));
                found.add_if(AppleAfterLastTurn, second as u32 > case.last_turn_time());
                found.add_if(LateApple, second > LONG_GAME);
            }
            self.visits.mark(head, second as u32);
            if length >= 4 && !found.contains(TouchesItself) {
                let tail_laid = (second + 1 - length) as u32;
                let is_snake =
                    |heading: &&Heading| self.visits.since(heading.ahead_of(head), tail_laid);
                found.add_if(
                    TouchesItself,
                    Heading::CLOCKWISE.iter().filter(is_snake).count() > 1,
                );
            }
        }
        found.add_if(ReturnsToStart, self.visits.since(Cell::START, 1));
    }

    fn at_the_end(&self, case: &Case, game: &Trace, found: &mut Situations) {
        let (last, seconds) = (game.last(), game.seconds() as usize);
        let ending = match self.visits.last(last.head) {
            _ if last.ending == Some(Ending::Wall) => match game.heading(seconds) {
                Heading::Up => TopWall,
                Heading::Right => RightWall,
                Heading::Down => BottomWall,
                Heading::Left => LeftWall,
            },
            Some(0) => StartCell,
            _ if last.head == last.tail => Tail,
            _ => Body,
        };
        found.add_if(ending, true);
        found.add_if(DiesOnEatenCell, case.apples().contains(&last.head));
        found.add_if(DiesRightAfterApple, game.grew(seconds - 1));
    }
}

fn of_the_turns(case: &Case, game: &Trace, found: &mut Situations) {
    let seconds = game.seconds() as usize;
    let (mut taken, mut previous, mut clockwise) = (0, 0, 0);
    for turn in case.turns() {
        let time = usize::from(turn.time);
        if time >= seconds {
            found.add_if(TurnInFatalSecond, time == seconds);
            break;
        }
        clockwise += if turn.side == Side::Right { 1 } else { -1 };
        found.add_if(FullCircleRight, clockwise == 4);
        found.add_if(FullCircleLeft, clockwise == -4);
        found.add_if(ConsecutiveTurns, taken > 0 && time == previous + 1);
        found.add_if(TurnOnApple, game.grew(time));
        (taken, previous) = (taken + 1, time);
    }
    found.add_if(DiesBeforeTurning, taken == 0);
    found.add_if(DiesRightAfterTurn, taken > 0 && previous + 1 == seconds);
    found.add_if(AllTurnsTaken, taken == MAX_TURNS);
}

fn of_the_totals(case: &Case, game: &Trace, found: &mut Situations) {
    let (seconds, length) = (game.seconds(), usize::from(game.last().length));
    let (apples, turns, last_turn) = (
        case.apples().len(),
        case.turns().len(),
        case.last_turn_time(),
    );
    let area = u32::from(case.size()).pow(2);
    found.add_if(FullBoard, length == area as usize);
    found.add_if(TurnsAfterDeath, last_turn > seconds);
    found.add_if(UneatenApples, length <= apples);
    found.add_if(LongLifeOnTinyBoard, case.size() <= 3 && seconds >= 100);
    found.add_if(OutlivesArea, seconds > area + 1);
    found.add_if(LongRunAfterLastTurn, seconds >= last_turn + 50);
    found.add_if(LargeBoard, case.size() > 64);
    found.add_if(VeryLongSnake, length >= 64);
    found.add_if(LongSnake, length >= 30);
    found.add_if(LongGame, seconds as usize > LONG_GAME);
    found.add_if(LastStretch, seconds > 9_000);
    found.add_if(SmallestBoard, case.size() == MIN_SIZE);
    found.add_if(LargestBoard, case.size() == MAX_SIZE);
    found.add_if(NoApples, apples == 0);
    found.add_if(MostApples, apples == MAX_APPLES);
    found.add_if(OneTurn, turns == 1);
    found.add_if(MostTurns, turns == MAX_TURNS);
    found.add_if(LatestTurn, last_turn == u32::from(MAX_TIME));
    found.add_if(LongestSnake, length == MAX_APPLES + 1);
    found.add_if(LongestGame, seconds == MAX_SECONDS);
}
