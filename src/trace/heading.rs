//! [`Heading`], the direction in which the head moves. The three engines do not use it: each has directions of its own.

use std::fmt;

use crate::case::{Cell, Side};

/// A direction on the board. The variants are in clockwise order, and arrays are indexed by that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    pub const CLOCKWISE: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The heading after a turn to `side`.
    pub fn turned(self, side: Side) -> Self {
        Self::clockwise(self as u8 + if side == Side::Right { 1 } else { 3 })
    }

    pub fn reversed(self) -> Self {
        Self::clockwise(self as u8 + 2)
    }

    /// The heading that is `quarters` quarter turns clockwise from up.
    pub fn clockwise(quarters: u8) -> Self {
        match quarters % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// The turn that leads from this heading to `other`, if one does.
    pub fn side_to(self, other: Self) -> Option<Side> {
        [Side::Right, Side::Left]
            .into_iter()
            .find(|&side| self.turned(side) == other)
    }

    /// One step in this direction, as rows down and columns right.
    pub fn offset(self) -> (i8, i8) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }

    /// The cell next to `cell` in this direction.
    pub fn ahead_of(self, cell: Cell) -> Cell {
        let (down, right) = self.offset();
        cell.shifted(down, right)
    }

    /// How many moves in this direction lead from `cell` to the edge of a board of `size`.
    pub fn room(self, cell: Cell, size: u8) -> u8 {
        match self {
            Self::Up => cell.row() - 1,
            Self::Right => size - cell.column(),
            Self::Down => size - cell.row(),
            Self::Left => cell.column() - 1,
        }
    }

    /// The heading of a move. A jump of several cells is taken for a snake that wraps round.
    pub fn between(from: Cell, to: Cell) -> Self {
        let down = i16::from(to.row()) - i16::from(from.row());
        let right = i16::from(to.column()) - i16::from(from.column());
        match (down, right) {
            (-1 | 2.., _) => Self::Up,
            (1 | ..=-2, _) => Self::Down,
            (_, -1 | 2..) => Self::Left,
            _ => Self::Right,
        }
    }

    /// The name of the wall that lies this way.
    pub fn wall(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["up", "right", "down", "left"][*self as usize])
    }
}

impl Cell {
    pub(crate) fn is_on_board(self, size: u8) -> bool {
        self.row().wrapping_sub(1) < size && self.column().wrapping_sub(1) < size
    }
}
