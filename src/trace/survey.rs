//! Finds the situations that a true game shows, in one walk over its moments.

use super::Situation::*;
use super::{Event, Game, Heading, Moment, Situations};
use crate::case::{
    Case, Cell, MAX_APPLES, MAX_SECONDS, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE, Side,
};

/// A game of more seconds than this counts as long, and an apple that is eaten after it as late.
const LONG_GAME: u32 = 1_000;

impl Game<'_> {
    /// Every situation that this game shows.
    pub fn situations(&self) -> Situations {
        let (mut found, mut turns) = (Situations::default(), TurnsTaken::default());
        let mut moments = self.moments();
        while let Some(moment) = moments.next() {
            if moment.event.is_ending() {
                add_ending(self, moment, &mut found);
                continue;
            }
            add_move(self.case, moment, &mut found);
            turns.add(moment, &mut found);
            if moment.state.length >= 4 && !found.contains(TouchesItself) {
                // The neck is always next to the head, so a second neighbour is another part of the body.
                let neighbours = Heading::CLOCKWISE.map(|way| way.ahead_of(moment.state.head));
                let touching = neighbours
                    .into_iter()
                    .filter(|&cell| moments.is_snake(cell));
                found.add_if(TouchesItself, touching.count() > 1);
            }
        }
        found.add_if(DiesBeforeTurning, turns.count == 0);
        found.add_if(
            DiesRightAfterTurn,
            turns.last_second == Some(self.answer() - 1),
        );
        found.add_if(AllTurnsTaken, turns.count == MAX_TURNS);
        add_totals(self, &mut found);
        found
    }
}

/// Adds the situations of a move that the snake survives.
#[inline]
fn add_move(case: &Case, moment: Moment, found: &mut Situations) {
    let (Moment { second, state, .. }, size) = (moment, case.size());
    if let Some(last_visit) = moment.last_visit {
        found.add_if(ReturnsToEatenCell, moment.event == Event::ReturnToMeal);
        found.add_if(ReturnsToStart, state.head == Cell::START);
        found.add_if(
            GrazesTail,
            last_visit + u32::from(state.length) + 1 == second,
        );
    } else if moment.event == Event::Apple {
        found.add_if(AppleOnLastRow, state.head.row() == size);
        found.add_if(AppleOnLastColumn, state.head.column() == size);
        found.add_if(AppleInFarCorner, state.head == Cell::new(size, size));
        found.add_if(AppleInLowerCorner, state.head == Cell::new(size, 1));
        found.add_if(AppleAfterLastTurn, second > case.last_turn_time());
        found.add_if(LateApple, second > LONG_GAME);
    }
}

/// Adds the situations of the fatal second.
fn add_ending(game: &Game<'_>, moment: Moment, found: &mut Situations) {
    let Moment { second, state, .. } = moment;
    let ending = match (moment.event, moment.heading) {
        (Event::Wall, Heading::Up) => TopWall,
        (Event::Wall, Heading::Right) => RightWall,
        (Event::Wall, Heading::Down) => BottomWall,
        (Event::Wall, Heading::Left) => LeftWall,
        _ if moment.last_visit == Some(0) => StartCell,
        _ if state.head == state.tail => Tail,
        _ => Body,
    };
    found.add_if(ending, true);
    found.add_if(DiesOnEatenCell, game.apples.contains(state.head));
    found.add_if(DiesRightAfterApple, game.trace.grew(second as usize - 1));
    let mut times = game.case.turns().iter().map(|turn| u32::from(turn.time));
    found.add_if(TurnInFatalSecond, times.any(|time| time == second));
}

/// A running summary of the turns that the snake has taken.
#[derive(Default)]
struct TurnsTaken {
    count: usize,
    last_second: Option<u32>,
    /// Right turns minus left turns. At 4 or -4 the snake has turned a full circle.
    clockwise: i32,
}

impl TurnsTaken {
    /// Counts the turn of `moment`, if it has one, and adds the situations of that turn.
    #[inline]
    fn add(&mut self, moment: Moment, found: &mut Situations) {
        let Some(side) = moment.turn else { return };
        self.clockwise += if side == Side::Right { 1 } else { -1 };
        found.add_if(FullCircleRight, self.clockwise == 4);
        found.add_if(FullCircleLeft, self.clockwise == -4);
        found.add_if(
            ConsecutiveTurns,
            self.last_second == Some(moment.second - 1),
        );
        found.add_if(TurnOnApple, moment.event == Event::Apple);
        (self.count, self.last_second) = (self.count + 1, Some(moment.second));
    }
}

/// Adds the situations that depend only on the case's counts, the answer and the snake's final length.
fn add_totals(game: &Game<'_>, found: &mut Situations) {
    let (case, seconds) = (game.case, game.answer());
    let length = usize::from(game.trace.last().length);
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
    found.add_if(LongGame, seconds > LONG_GAME);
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
