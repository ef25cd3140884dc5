//! The faulty engine: the game written as solvers write it, with a switch for each fault.
//!
//! It plays a whole game at once and records it, so that a diagnosis can compare it and a report can draw it.

use std::collections::VecDeque;

use super::Fault;
use crate::case::{Case, Cell, MAX_SECONDS};
use crate::engine::{Ending, State};
use crate::subject::SimulatedCrash;
use crate::trace::{Heading, Trace, Visits};

/// A game that has not ended by this second never will: its snake is wrapping round the board with no turns left.
const ENDLESS: u32 = MAX_SECONDS + 300;

/// How a game of the faulty engine ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultyOutcome {
    Answer(u32),
    /// The engine stops in this second with the snake alive. One real program then prints that second, and another
    /// nothing.
    GivesUp(u32),
    Crash(SimulatedCrash),
    Endless,
}

impl FaultyOutcome {
    /// The number that the engine prints, if it prints one.
    pub fn answer(self) -> Option<u32> {
        match self {
            Self::Answer(answer) | Self::GivesUp(answer) => Some(answer),
            Self::Crash(..) | Self::Endless => None,
        }
    }
}

/// A grid with a `bool` for each cell.
#[derive(Default)]
struct Flags(Visits);

impl Flags {
    fn set(&mut self, cell: Cell, on: bool) {
        self.0.mark(cell, on.into());
    }

    fn get(&self, cell: Cell) -> bool {
        self.0.since(cell, 1)
    }
}

/// Plays games with some faults switched on, and keeps the record of the last game.
#[derive(Default)]
pub struct FaultyEngine {
    faults: Vec<Fault>,
    /// The board's size as this engine believes it to be.
    size: u8,
    snake: Flags,
    apples: Flags,
    /// Each apple where this engine put it, and the second in which it removed it.
    placed_apples: Vec<(Cell, Option<u32>)>,
    /// The cells of the snake, tail first.
    body: VecDeque<Cell>,
    /// The row and column of a tail that follows the head's heading and not the body. It may be far off the board.
    stray_tail: (i32, i32),
    played: Trace,
    /// The way that the head moved, indexed by second. The states cannot show this for a snake that wraps round.
    headings: Vec<Heading>,
}

impl FaultyEngine {
    /// Plays `case` with all of `faults` switched on.
    pub fn play(&mut self, faults: &[Fault], case: &Case) -> FaultyOutcome {
        self.set_up(faults, case);
        let gives_up = faults
            .iter()
            .filter_map(|fault| fault.gives_up_at(case))
            .min();
        let crashes = faults
            .iter()
            .filter_map(|fault| fault.crashes_at(case))
            .min_by_key(|crash| crash.0);
        let (early, late) = (
            self.has(Fault::TurnOneSecondEarly),
            self.has(Fault::TurnOneSecondLate),
        );
        let mut turns = case.turns().iter().peekable();
        let (mut heading, mut counted_from) = (Heading::Right, 0);
        for clock in 0..ENDLESS {
            match crashes {
                Some((second, crash)) if second == clock => {
                    return FaultyOutcome::Crash(crash);
                }
                _ if gives_up == Some(clock) => return FaultyOutcome::GivesUp(clock),
                _ => {}
            }
            let now = clock - counted_from + u32::from(early);
            if let Some(turn) = turns.next_if(|turn| u32::from(turn.time) + u32::from(late) == now)
            {
                let side = faults
                    .iter()
                    .try_fold(turn.side, |side, fault| fault.steer(heading, side));
                heading = side.map_or(heading, |side| heading.turned(side));
                if self.has(Fault::TurnTimesAsGaps) {
                    counted_from = clock;
                }
            }
            let state = self.step(heading);
            self.played.push(state);
            self.headings.push(heading);
            if state.ending.is_some() {
                let (less, more) = (
                    self.has(Fault::FatalSecondUncounted),
                    self.has(Fault::OneSecondTooMany),
                );
                return FaultyOutcome::Answer(clock + 1 + u32::from(more) - u32::from(less));
            }
        }
        FaultyOutcome::Endless
    }

    /// The states of the last game, as this engine saw them.
    pub fn played(&self) -> &Trace {
        &self.played
    }

    /// The way that the head moved in each second of the last game.
    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// Each apple of the last game where this engine put it, and the second in which it removed it.
    pub fn placed_apples(&self) -> &[(Cell, Option<u32>)] {
        &self.placed_apples
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn set_up(&mut self, faults: &[Fault], case: &Case) {
        faults.clone_into(&mut self.faults);
        self.size = faults.iter().fold(case.size(), |size, fault| match fault {
            Fault::WallMoved(by) => size.saturating_add_signed(*by),
            _ => size,
        });
        self.played.cut_after(0);
        self.headings = vec![Heading::Right];
        self.snake = Flags(Visits::new(self.size));
        self.snake.set(Cell::START, !self.has(Fault::StartCellFree));
        self.apples = Flags(Visits::new(self.size));
        let placed = case
            .apples()
            .iter()
            .map(|&apple| faults.iter().fold(apple, |at, fault| fault.place(at)));
        self.placed_apples = placed
            .filter(|apple| apple.is_on_board(self.size))
            .map(|apple| (apple, None))
            .collect();
        self.placed_apples
            .iter()
            .for_each(|&(apple, _)| self.apples.set(apple, true));
        self.body.clear();
        self.body.push_back(Cell::START);
        self.stray_tail = (1, 1);
    }

    /// Moves the head one cell in the direction `heading`, and returns the new state.
    fn step(&mut self, heading: Heading) -> State {
        let before = self.played.last();
        let mut head = heading.ahead_of(before.head);
        if !head.is_on_board(self.size) {
            if !self.has(Fault::MissingWall(heading)) {
                return State {
                    head,
                    ending: Some(Ending::Wall),
                    ..before
                };
            }
            let wrapped = |line: u8| (line + self.size - 1) % self.size + 1;
            head = Cell::new(wrapped(head.row()), wrapped(head.column()));
        }
        let eats = self.apples.get(head) && !self.has(Fault::NeverGrows);
        let tail_first = self.has(Fault::TailMovesFirst);
        if tail_first && !eats {
            self.clear(before.tail);
        }
        let bites = match self.has(Fault::TailUnchecked) {
            true => self.body.iter().skip(1).any(|&cell| cell == head),
            false => self.snake.get(head),
        };
        if bites && !self.has(Fault::NeverBites) {
            return State {
                head,
                ending: Some(Ending::Snake),
                ..before
            };
        }
        self.body.push_back(head);
        if eats {
            self.eat(head);
            return State {
                head,
                length: before.length + 1,
                ..before
            };
        }
        self.snake.set(head, true);
        if !tail_first {
            self.clear(before.tail);
        }
        self.body.pop_front();
        State {
            head,
            tail: self.next_tail(heading),
            ..before
        }
    }

    fn eat(&mut self, cell: Cell) {
        let keeps_mark = self.has(Fault::EatenCellKeepsApple);
        self.snake
            .set(cell, !keeps_mark && !self.has(Fault::EatenCellFree));
        if !keeps_mark && !self.has(Fault::AppleStays) {
            self.remove_apple(cell);
        }
    }

    /// Frees the cell that the tail leaves.
    fn clear(&mut self, cell: Cell) {
        self.snake.set(cell, false);
        if self.apples.get(cell) && self.has(Fault::EatenCellKeepsApple) {
            self.remove_apple(cell);
        }
    }

    fn remove_apple(&mut self, cell: Cell) {
        self.apples.set(cell, false);
        if let Some((_, gone)) = self
            .placed_apples
            .iter_mut()
            .find(|(apple, _)| *apple == cell)
        {
            *gone = Some(self.played.seconds() + 1);
        }
    }

    /// The cell that the tail moves to. `heading` is the way that the head has just moved.
    fn next_tail(&mut self, heading: Heading) -> Cell {
        let tail = self.played.last().tail;
        for &fault in &self.faults {
            match fault {
                Fault::TailByNeighbour(order) => {
                    let mut neighbours = order.into_iter().map(|way| way.ahead_of(tail));
                    return neighbours
                        .find(|&cell| self.snake.get(cell))
                        .unwrap_or(tail);
                }
                Fault::TailFollowsHeading => {
                    let (down, right) = heading.offset();
                    self.stray_tail.0 += i32::from(down);
                    self.stray_tail.1 += i32::from(right);
                    let to_wall = |line: i32| line.clamp(0, i32::from(self.size) + 1) as u8;
                    return Cell::new(to_wall(self.stray_tail.0), to_wall(self.stray_tail.1));
                }
                _ => {}
            }
        }
        self.body[0]
    }
}
