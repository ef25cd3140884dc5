//! The `queue-rotation` engine, which keeps the body in a queue that has no access to its back.

use fifo::Queue;

use crate::case::{Case, Cell, Side, Turn};
use crate::engine::{Ending, Engine, State};

/// Right, down, left, up.
const MOVES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Square {
    Empty,
    Apple,
    Snake,
}

/// A queue and nothing more: in at the back, out at the front.
mod fifo {
    use std::collections::VecDeque;

    #[derive(Clone, Debug)]
    pub struct Queue<T>(VecDeque<T>);

    impl<T: Copy> Queue<T> {
        pub fn with_room_for(items: usize) -> Self {
            Self(VecDeque::with_capacity(items))
        }

        pub fn put(&mut self, item: T) {
            self.0.push_back(item);
        }

        pub fn take(&mut self) -> Option<T> {
            self.0.pop_front()
        }

        pub fn front(&self) -> Option<T> {
            self.0.front().copied()
        }

        pub fn len(&self) -> usize {
            self.0.len()
        }
    }
}

/// The body in a first-in-first-out queue, whose back may not be looked at.
///
/// The head is at the back, so it is found by rotating the whole queue.
#[derive(Clone, Debug)]
pub struct QueueRotation {
    size: i32,
    /// Tail first.
    body: Queue<Cell>,
    /// Row after row, with a row and a column 0 that are never used.
    grid: Vec<Square>,
    turns: Queue<Turn>,
    direction: usize,
    clock: u16,
}

impl Engine for QueueRotation {
    fn start(case: &Case) -> Self {
        let mut game = Self {
            size: case.size().into(),
            body: Queue::with_room_for(case.apples().len() + 1),
            grid: vec![Square::Empty; (usize::from(case.size()) + 1).pow(2)],
            turns: Queue::with_room_for(case.turns().len()),
            direction: 0,
            clock: 0,
        };
        for &apple in case.apples() {
            *game.square(apple) = Square::Apple;
        }
        for &turn in case.turns() {
            game.turns.put(turn);
        }
        game.enter(Cell::new(1, 1));
        game
    }

    #[inline]
    fn step(&mut self) -> State {
        if let Some(turn) = self.turns.front()
            && turn.time == self.clock
        {
            self.turns.take();
            self.direction = (self.direction + if turn.side == Side::Left { 3 } else { 1 }) % 4;
        }
        self.clock += 1;

        let neck = self.rotate();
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
                let tail = self.body.take().expect("the snake has a cell");
                *self.square(tail) = Square::Empty;
            }
        }
        self.enter(head);
        self.state(head, None)
    }
}

impl QueueRotation {
    /// Sends each cell from the front to the back. The last to come round is the head.
    fn rotate(&mut self) -> Cell {
        for _ in 1..self.body.len() {
            self.send_to_back();
        }
        self.send_to_back()
    }

    fn send_to_back(&mut self) -> Cell {
        let cell = self.body.take().expect("the snake has a cell");
        self.body.put(cell);
        cell
    }

    /// Makes `cell` the new head: puts it at the back of the queue, and marks its square.
    fn enter(&mut self, cell: Cell) {
        self.body.put(cell);
        *self.square(cell) = Square::Snake;
    }

    fn square(&mut self, cell: Cell) -> &mut Square {
        let width = self.size as usize + 1;
        &mut self.grid[usize::from(cell.row()) * width + usize::from(cell.column())]
    }

    fn state(&self, head: Cell, ending: Option<Ending>) -> State {
        let tail = self.body.front().expect("the snake has a cell");
        State {
            head,
            tail,
            length: self.body.len() as u16,
            ending,
        }
    }
}
