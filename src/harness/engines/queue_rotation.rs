//! The `queue-rotation` method.

use std::collections::VecDeque;

use super::{Ending, Engine, State};
use crate::harness::case::{Case, Cell, Side, Turn};

/// Right, down, left, up.
const MOVES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Square {
    Empty,
    Apple,
    Snake,
}

/// The body in a first-in-first-out queue, whose back may not be looked at.
///
/// The head is at the back, so it is found by rotating the whole queue.
#[derive(Clone, Debug)]
pub struct QueueRotation {
    size: i32,
    /// Tail first. Cells are put at the back, and read and taken only at the front.
    body: VecDeque<Cell>,
    /// Row after row, with a row and a column 0 that are never used.
    grid: Vec<Square>,
    turns: VecDeque<Turn>,
    direction: usize,
    clock: u16,
}

impl Engine for QueueRotation {
    fn start(case: &Case) -> Self {
        let mut game = Self {
            size: case.size().into(),
            body: VecDeque::with_capacity(case.apples().len() + 1),
            grid: vec![Square::Empty; (usize::from(case.size()) + 1).pow(2)],
            turns: case.turns().to_vec().into(),
            direction: 0,
            clock: 0,
        };
        for &apple in case.apples() {
            *game.square(apple) = Square::Apple;
        }
        game.enter(Cell::new(1, 1));
        game
    }

    #[inline]
    fn step(&mut self) -> State {
        if let Some(&turn) = self.turns.front()
            && turn.time == self.clock
        {
            self.turns.pop_front();
            self.direction = (self.direction + if turn.side == Side::Left { 3 } else { 1 }) % 4;
        }
        self.clock += 1;

        // All but one of the cells go round, which brings the head to the front.
        // One more turn of the queue restores its order.
        self.body.rotate_left(self.body.len() - 1);
        let neck = self.body[0];
        self.body.rotate_left(1);

        let row = i32::from(neck.row()) + MOVES[self.direction].0;
        let column = i32::from(neck.column()) + MOVES[self.direction].1;
        let head = Cell::new(row as u8, column as u8);
        if row.min(column) < 1 || row.max(column) > self.size {
            return self.state(head, Some(Ending::Wall));
        }
        match *self.square(head) {
            Square::Snake => return self.state(head, Some(Ending::Snake)),
            Square::Apple => {}
            Square::Empty => {
                let tail = self.body.pop_front().expect("the snake has a cell");
                *self.square(tail) = Square::Empty;
            }
        }
        self.enter(head);
        self.state(head, None)
    }
}

impl QueueRotation {
    fn enter(&mut self, cell: Cell) {
        self.body.push_back(cell);
        *self.square(cell) = Square::Snake;
    }

    fn square(&mut self, cell: Cell) -> &mut Square {
        let width = self.size as usize + 1;
        &mut self.grid[usize::from(cell.row()) * width + usize::from(cell.column())]
    }

    fn state(&self, head: Cell, ending: Option<Ending>) -> State {
        State { head, tail: self.body[0], length: self.body.len() as u16, ending }
    }
}
