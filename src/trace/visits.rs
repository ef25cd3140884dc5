//! A second for each cell, forgotten in constant time.

use crate::case::Cell;

/// Not a power of two, or the cells of a column would compete for a few cache lines.
const STRIDE: usize = 104;
const SECOND_BITS: u32 = 16;

/// When something last happened on each cell of the board and of its wall.
#[derive(Clone)]
pub struct Visits {
    /// Each entry is `game` plus a second. Raising `game` outdates them all, so nothing is cleared between games.
    cells: Box<[u32; STRIDE * STRIDE]>,
    game: u32,
}

impl Default for Visits {
    fn default() -> Self {
        Self {
            cells: Box::new([0; _]),
            game: 1 << SECOND_BITS,
        }
    }
}

impl Visits {
    pub fn forget(&mut self) {
        self.game = self.game.checked_add(1 << SECOND_BITS).unwrap_or_else(|| {
            self.cells.fill(0);
            1 << SECOND_BITS
        });
    }

    pub fn mark(&mut self, cell: Cell, second: u32) {
        self.cells[Self::index(cell)] = self.game + second;
    }

    pub fn last(&self, cell: Cell) -> Option<u32> {
        self.cells[Self::index(cell)].checked_sub(self.game)
    }

    /// Whether `cell` was marked in `second` or later.
    pub fn since(&self, cell: Cell, second: u32) -> bool {
        self.cells[Self::index(cell)] >= self.game + second
    }

    fn index(cell: Cell) -> usize {
        usize::from(cell.row()) * STRIDE + usize::from(cell.column())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_never_comes_back() {
        let mut visits = Visits::default();
        visits.mark(Cell::START, 10_000);
        assert_eq!(visits.last(Cell::START), Some(10_000));
        for _ in 0..140_000 {
            visits.forget();
            assert_eq!(visits.last(Cell::START), None);
        }
    }
}
