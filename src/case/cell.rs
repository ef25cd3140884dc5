//! [`Cell`], a place on the board. Cases list their apples as cells, and engines report their head and tail as cells.

use std::fmt;

/// A place on the board. Rows and columns count from 1.
// The row is the high byte and the column is the low byte, so that a cell is compared and copied as one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    pub(crate) const START: Self = Self::new(1, 1);

    /// The cell at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self((row as u16) << 8 | column as u16)
    }

    /// The row, counted from the top.
    pub const fn row(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The column, counted from the left.
    pub const fn column(self) -> u8 {
        self.0 as u8
    }

    /// The cell that is `down` rows and `right` columns away. The result must not lie to the left of column 0.
    pub(crate) const fn shifted(self, down: i8, right: i8) -> Self {
        Self(self.0.wrapping_add_signed(down as i16 * 256 + right as i16))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
