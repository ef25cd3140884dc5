//! The `tail-replay` engine, which keeps no list of the body's cells.

use crate::case::{Case, Cell, Side};
use crate::engine::{Ending, Engine, State};

/// Up, right, down, left.
const ROW_STEP: [isize; 4] = [-1, 0, 1, 0];
const COLUMN_STEP: [isize; 4] = [0, 1, 0, -1];

/// Wide enough for the largest board, with columns counted from 1.
type Row = [bool; 101];

/// No list of body cells: the head marks cells, and the tail clears them.
///
/// The tail steers by replaying the head's turns, late by the number of apples eaten.
#[derive(Clone, Debug)]
pub struct TailReplay {
    size: usize,
    head: Tip,
    tail: Tip,
    eaten: usize,
    snake: Vec<Row>,
    apple: Vec<Row>,
    /// Quarter turns clockwise, by second.
    turn_table: Vec<u8>,
    second: usize,
}

impl Engine for TailReplay {
    fn start(case: &Case) -> Self {
        let size = usize::from(case.size());
        let mut snake = vec![[false; _]; size + 1];
        snake[1][1] = true;
        let mut apple = vec![[false; _]; size + 1];
        for cell in case.apples() {
            apple[usize::from(cell.row())][usize::from(cell.column())] = true;
        }
        let mut turn_table = vec![0; case.last_turn_time() as usize + 1];
        for turn in case.turns() {
            turn_table[usize::from(turn.time)] = if turn.side == Side::Right { 1 } else { 3 };
        }
        let start = Tip {
            row: 1,
            column: 1,
            direction: 1,
        };
        Self {
            size,
            head: start,
            tail: start,
            eaten: 0,
            snake,
            apple,
            turn_table,
            second: 0,
        }
    }

    #[inline]
    fn step(&mut self) -> State {
        self.second += 1;
        self.head.advance();
        let Tip { row, column, .. } = self.head;
        if row < 1 || row > self.size || column < 1 || column > self.size {
            return self.state(Some(Ending::Wall));
        }
        if self.snake[row][column] {
            return self.state(Some(Ending::Snake));
        }

        self.snake[row][column] = true;
        if self.apple[row][column] {
            self.apple[row][column] = false;
            self.eaten += 1;
        } else {
            self.snake[self.tail.row][self.tail.column] = false;
            self.tail.advance();
            self.tail.steer(&self.turn_table, self.second - self.eaten);
        }
        self.head.steer(&self.turn_table, self.second);
        self.state(None)
    }
}

impl TailReplay {
    fn state(&self, ending: Option<Ending>) -> State {
        State {
            head: self.head.cell(),
            tail: self.tail.cell(),
            length: self.eaten as u16 + 1,
            ending,
        }
    }
}

/// The head or the tail.
#[derive(Clone, Copy, Debug)]
struct Tip {
    row: usize,
    column: usize,
    direction: usize,
}

impl Tip {
    fn advance(&mut self) {
        self.row = self.row.wrapping_add_signed(ROW_STEP[self.direction]);
        self.column = self.column.wrapping_add_signed(COLUMN_STEP[self.direction]);
    }

    fn steer(&mut self, turn_table: &[u8], second: usize) {
        if let Some(&quarters) = turn_table.get(second) {
            self.direction = (self.direction + usize::from(quarters)) % 4;
        }
    }

    fn cell(self) -> Cell {
        Cell::new(self.row as u8, self.column as u8)
    }
}
