//! A game written as solvers write it, with one fault switched on.

use std::collections::VecDeque;

use super::Fault;
use crate::case::{Case, Cell, MAX_SECONDS};
use crate::engines::{Ending, State};
use crate::trace::{Heading, Trace, Visits};

/// After the last turn a snake that wraps round for this long does so for ever.
const ENDLESS: u32 = MAX_SECONDS + 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answer(u32),
    Crash(&'static str),
    Endless,
}

/// A yes or no for each cell.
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

#[derive(Default)]
pub struct FaultyEngine {
    snake: Flags,
    apples: Flags,
    /// Tail first.
    body: VecDeque<Cell>,
    /// Where a tail that does not follow the body has got to, perhaps far off the board.
    stray_tail: (i32, i32),
    played: Trace,
}

impl FaultyEngine {
    pub fn play(&mut self, fault: Fault, case: &Case) -> Outcome {
        self.set_up(fault, case);
        let (gives_up, crashes) = (fault.gives_up_at(case), fault.crashes_at(case));
        let mut turns = case.turns().iter().peekable();
        let (mut heading, mut last_turn) = (Heading::Right, 0);
        for clock in 0..ENDLESS {
            match crashes {
                Some((second, cause)) if second == clock => return Outcome::Crash(cause),
                _ if gives_up == Some(clock) => return Outcome::Answer(clock),
                _ => {}
            }
            let due = match fault {
                Fault::TurnOneSecondEarly => clock + 1,
                Fault::TurnTimesAsGaps => clock - last_turn,
                _ => clock,
            };
            if let Some(turn) = turns.next_if(|turn| u32::from(turn.time) == due) {
                let swapped =
                    fault == Fault::LeftRightSwapped || fault == Fault::OneBadTurn(heading, turn.side);
                heading = heading.turned(if swapped { turn.side.other() } else { turn.side });
                last_turn = clock;
            }
            let state = self.step(fault, case.size(), heading);
            self.played.push(state);
            if state.ending.is_some() {
                return Outcome::Answer(clock + u32::from(fault != Fault::FatalSecondUncounted));
            }
        }
        Outcome::Endless
    }

    /// The game played last, as the engine saw it.
    pub fn played(&self) -> &Trace {
        &self.played
    }

    fn set_up(&mut self, fault: Fault, case: &Case) {
        self.played.restart();
        self.snake.0.forget();
        self.snake.set(Cell::START, fault != Fault::StartCellFree);
        self.apples.0.forget();
        for apple in case.apples().iter().filter_map(|&apple| fault.place(apple, case.size())) {
            self.apples.set(apple, true);
        }
        self.body.clear();
        self.body.push_back(Cell::START);
        self.stray_tail = (1, 1);
    }

    fn step(&mut self, fault: Fault, size: u8, heading: Heading) -> State {
        let before = self.played.last();
        let mut head = heading.ahead_of(before.head);
        if !head.is_on_board(size) {
            if fault != Fault::MissingWall(heading) {
                return State { head, ending: Some(Ending::Wall), ..before };
            }
            let wrapped = |line: u8| (line + size - 1) % size + 1;
            head = Cell::new(wrapped(head.row()), wrapped(head.column()));
        }
        let eats = self.apples.get(head) && fault != Fault::NeverGrows;
        let tail_first = fault == Fault::TailMovesFirst;
        if tail_first && !eats {
            self.snake.set(before.tail, false);
        }
        if self.snake.get(head) {
            return State { head, ending: Some(Ending::Snake), ..before };
        }
        self.snake.set(head, !(eats && fault == Fault::EatenCellFree));
        self.body.push_back(head);
        if eats {
            self.apples.set(head, fault == Fault::AppleStays);
            return State { head, length: before.length + 1, ..before };
        }
        if !tail_first {
            self.snake.set(before.tail, false);
        }
        self.body.pop_front();
        State { head, tail: self.next_tail(fault, size, heading), ..before }
    }

    fn next_tail(&mut self, fault: Fault, size: u8, heading: Heading) -> Cell {
        let tail = self.played.last().tail;
        match fault {
            Fault::TailByNeighbour => [Heading::Right, Heading::Down, Heading::Left, Heading::Up]
                .into_iter()
                .map(|way| way.ahead_of(tail))
                .find(|&cell| self.snake.get(cell))
                .unwrap_or(tail),
            Fault::TailFollowsHeading => {
                let (down, right) = heading.offset();
                self.stray_tail.0 += i32::from(down);
                self.stray_tail.1 += i32::from(right);
                let to_wall = |line: i32| line.clamp(0, i32::from(size) + 1) as u8;
                Cell::new(to_wall(self.stray_tail.0), to_wall(self.stray_tail.1))
            }
            _ => self.body[0],
        }
    }
}
