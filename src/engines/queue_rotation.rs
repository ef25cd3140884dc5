//! The body in a first-in-first-out queue with no access to its back, so that the head is
//! found by rotating the whole queue.

use super::{Ending, Engine, State};
use crate::case::{Case, Cell, Side};

/// Right, down, left, up.
const MOVES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Empty,
    Apple,
    Snake,
}

/// A ring that offers only what the method allows. Its `u8` indices wrap by themselves.
struct Queue<'a> {
    slots: &'a mut [Cell; 256],
    front: u8,
    back: u8,
}

impl Queue<'_> {
    fn put(&mut self, cell: Cell) {
        self.slots[usize::from(self.back)] = cell;
        self.back = self.back.wrapping_add(1);
    }

    fn peek(&self) -> Cell {
        self.slots[usize::from(self.front)]
    }

    fn take(&mut self) -> Cell {
        let cell = self.peek();
        self.front = self.front.wrapping_add(1);
        cell
    }

    fn len(&self) -> u8 {
        self.back.wrapping_sub(self.front)
    }

    fn rotate(&mut self) {
        let cell = self.take();
        self.put(cell);
    }
}

pub struct QueueRotation {
    /// As large as a `u8` can count, so that no index needs a check.
    grid: Box<[Square; 256 * 256]>,
    slots: Box<[Cell; 256]>,
    /// The last game's apples and the ends of its queue: all that it left on the grid.
    apples: Vec<Cell>,
    ends: (u8, u8),
}

impl Default for QueueRotation {
    fn default() -> Self {
        Self {
            grid: Box::new([Square::Empty; _]),
            slots: Box::new([Cell::new(1, 1); _]),
            apples: Vec::new(),
            ends: (0, 0),
        }
    }
}

fn square(cell: Cell) -> usize {
    usize::from(cell.row()) * 256 + usize::from(cell.column())
}

impl Engine for QueueRotation {
    const NAME: &'static str = "queue-rotation";

    fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a {
        let Self { slots, apples, ends, .. } = self;
        let grid = &mut *self.grid;
        let mut body = Queue { slots, front: ends.0, back: ends.1 };
        for _ in 0..body.len() {
            grid[square(body.take())] = Square::Empty;
        }
        apples.drain(..).for_each(|apple| grid[square(apple)] = Square::Empty);
        apples.extend(case.apples());
        apples.iter().for_each(|&apple| grid[square(apple)] = Square::Apple);
        body.put(Cell::new(1, 1));
        grid[square(body.peek())] = Square::Snake;

        let size = i32::from(case.size());
        let mut turns = case.turns();
        let (mut clock, mut direction) = (0, 0);

        #[inline(always)]
        move || {
            if let [turn, later @ ..] = turns
                && turn.time == clock
            {
                turns = later;
                direction = (direction + if turn.side == Side::Left { 3 } else { 1 }) % 4;
            }
            clock += 1;

            for _ in 1..body.len() {
                body.rotate();
            }
            let neck = body.peek();
            body.rotate();

            let row = i32::from(neck.row()) + MOVES[direction].0;
            let column = i32::from(neck.column()) + MOVES[direction].1;
            let head = Cell::new(row as u8, column as u8);
            let ending = if row.min(column) < 1 || row.max(column) > size {
                Some(Ending::Wall)
            } else {
                let found = std::mem::replace(&mut grid[square(head)], Square::Snake);
                if found == Square::Empty {
                    grid[square(body.take())] = Square::Empty;
                }
                if found != Square::Snake {
                    body.put(head);
                }
                (found == Square::Snake).then_some(Ending::Snake)
            };
            *ends = (body.front, body.back);
            State { head, tail: body.peek(), length: body.len().into(), ending }
        }
    }
}
