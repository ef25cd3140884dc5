//! A grid that holds one second for each cell. The referee and the generators record the head's visits in it.

use crate::case::Cell;

/// The last second in which each cell was marked, for the cells of one board and of the wall around it.
#[derive(Clone, Default)]
pub struct Visits {
    /// Row after row. An entry is its second plus one, so that 0 can mean "never".
    cells: Vec<u16>,
    width: usize,
}

impl Visits {
    /// A grid for a board of `size` × `size` cells, with no cell marked.
    pub fn new(size: u8) -> Self {
        let width = usize::from(size) + 2;
        Self {
            cells: vec![0; width * width],
            width,
        }
    }

    /// A grid in which only the start cell is marked, in second 0.
    pub fn at_start(size: u8) -> Self {
        let mut visits = Self::new(size);
        visits.mark(Cell::START, 0);
        visits
    }

    #[inline]
    pub fn mark(&mut self, cell: Cell, second: u32) {
        let index = self.index(cell);
        self.cells[index] = second as u16 + 1;
    }

    /// The last second in which `cell` was marked.
    #[inline]
    pub fn last(&self, cell: Cell) -> Option<u32> {
        u32::from(self.cells[self.index(cell)]).checked_sub(1)
    }

    /// Whether `cell` was marked in `second` or later.
    #[inline]
    pub fn since(&self, cell: Cell, second: u32) -> bool {
        u32::from(self.cells[self.index(cell)]) > second
    }

    /// Whether `cell` was ever marked.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.since(cell, 0)
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row()) * self.width + usize::from(cell.column())
    }
}
