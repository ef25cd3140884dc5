//! The body in a deque, beside a grid of the cells that it occupies.

use std::collections::VecDeque;

use super::{Ending, Engine, State};
use crate::case::{Case, Cell, Side};

/// As large as a `u8` can count, so that no index needs a check.
type Grid = [[bool; 256]; 256];

pub struct DequeGrid {
    /// Tail first.
    body: VecDeque<Cell>,
    occupied: Box<Grid>,
    apple: Box<Grid>,
    /// The last game's apples, so that only their cells need clearing.
    laid: Vec<Cell>,
}

impl Default for DequeGrid {
    fn default() -> Self {
        Self {
            body: VecDeque::new(),
            occupied: Box::new([[false; _]; _]),
            apple: Box::new([[false; _]; _]),
            laid: Vec::new(),
        }
    }
}

fn at(grid: &mut Grid, cell: Cell) -> &mut bool {
    &mut grid[usize::from(cell.row())][usize::from(cell.column())]
}

impl Engine for DequeGrid {
    const NAME: &'static str = "deque-grid";

    fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a {
        let Self { body, laid, .. } = self;
        let (occupied, apple) = (&mut *self.occupied, &mut *self.apple);
        body.drain(..).for_each(|cell| *at(occupied, cell) = false);
        laid.iter().for_each(|&cell| *at(apple, cell) = false);
        case.apples().clone_into(laid);
        laid.iter().for_each(|&cell| *at(apple, cell) = true);

        let (mut head, mut tail) = (Cell::new(1, 1), Cell::new(1, 1));
        body.push_back(head);
        *at(occupied, head) = true;
        let (mut down, mut right) = (0_i8, 1_i8);
        let mut turns = case.turns();
        let mut second = 0;
        let size = case.size();

        #[inline(always)]
        move || {
            second += 1;
            head = Cell::new(head.row().wrapping_add_signed(down), head.column().wrapping_add_signed(right));
            let ending = if !(1..=size).contains(&head.row()) || !(1..=size).contains(&head.column()) {
                Some(Ending::Wall)
            } else if *at(occupied, head) {
                Some(Ending::Snake)
            } else {
                if *at(apple, head) {
                    *at(apple, head) = false;
                } else {
                    body.pop_front();
                    *at(occupied, tail) = false;
                    tail = *body.front().unwrap_or(&head);
                }
                body.push_back(head);
                *at(occupied, head) = true;
                None
            };
            if let [turn, later @ ..] = turns
                && turn.time == second
            {
                (down, right) = match turn.side {
                    Side::Left => (-right, down),
                    Side::Right => (right, -down),
                };
                turns = later;
            }
            State { head, tail, length: body.len() as u16, ending }
        }
    }
}
