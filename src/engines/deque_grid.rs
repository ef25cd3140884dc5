//! The `deque-grid` engine, which is the method that most solvers use.

use std::collections::VecDeque;

use crate::case::{Case, Cell, Side, Turn};
use crate::engine::{Ending, Engine, State};

/// The body in a deque, beside a grid of the cells that it occupies.
///
/// Each second pushes the new head, and pops the tail unless an apple was eaten.
#[derive(Clone, Debug)]
pub struct DequeGrid {
    /// Head first.
    body: VecDeque<Cell>,
    occupied: Grid,
    apples: Grid,
    /// The heading, as rows down and columns right.
    down: i8,
    right: i8,
    turns: Vec<Turn>,
    turns_taken: usize,
    second: u16,
}

impl Engine for DequeGrid {
    fn start(case: &Case) -> Self {
        let start = Cell::new(1, 1);
        let mut body = VecDeque::with_capacity(case.apples().len() + 2);
        body.push_front(start);
        Self {
            body,
            occupied: Grid::marking(case.size(), &[start]),
            apples: Grid::marking(case.size(), case.apples()),
            down: 0,
            right: 1,
            turns: case.turns().to_vec(),
            turns_taken: 0,
            second: 0,
        }
    }

    #[inline]
    fn step(&mut self) -> State {
        self.second += 1;
        let row = self.body[0].row().wrapping_add_signed(self.down);
        let column = self.body[0].column().wrapping_add_signed(self.right);
        let head = Cell::new(row, column);
        if !self.occupied.contains(head) {
            return self.state(head, Some(Ending::Wall));
        }
        if self.occupied.get(head) {
            return self.state(head, Some(Ending::Snake));
        }

        self.body.push_front(head);
        self.occupied.set(head, true);
        if self.apples.get(head) {
            self.apples.set(head, false);
        } else if let Some(tail) = self.body.pop_back() {
            self.occupied.set(tail, false);
        }

        if let Some(turn) = self.turns.get(self.turns_taken)
            && turn.time == self.second
        {
            (self.down, self.right) = match turn.side {
                Side::Left => (-self.right, self.down),
                Side::Right => (self.right, -self.down),
            };
            self.turns_taken += 1;
        }
        self.state(head, None)
    }
}

impl DequeGrid {
    fn state(&self, head: Cell, ending: Option<Ending>) -> State {
        let length = self.body.len();
        State {
            head,
            tail: self.body[length - 1],
            length: length as u16,
            ending,
        }
    }
}

/// A yes or no for each cell of the board, row after row.
#[derive(Clone, Debug)]
struct Grid {
    size: u8,
    cells: Vec<bool>,
}

impl Grid {
    fn marking(size: u8, marked: &[Cell]) -> Self {
        let mut grid = Self {
            size,
            cells: vec![false; usize::from(size).pow(2)],
        };
        for &cell in marked {
            grid.set(cell, true);
        }
        grid
    }

    fn contains(&self, cell: Cell) -> bool {
        (1..=self.size).contains(&cell.row()) && (1..=self.size).contains(&cell.column())
    }

    fn get(&self, cell: Cell) -> bool {
        self.cells[self.index(cell)]
    }

    fn set(&mut self, cell: Cell, value: bool) {
        let index = self.index(cell);
        self.cells[index] = value;
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row() - 1) * usize::from(self.size) + usize::from(cell.column() - 1)
    }
}
