//! The limits of the problem, each checked in one place.
//!
//! `Case::new` checks a whole case with [`check`]. The two parsers call the smaller functions, one for each number as
//! they read it, so that an error can name its line.

use std::fmt;

use super::cell::Cell;
use super::turn::Turn;

pub const MIN_SIZE: u8 = 2;
pub const MAX_SIZE: u8 = 100;
pub const MAX_APPLES: usize = 100;
pub const MAX_TURNS: usize = 100;
/// The latest second for which a turn may be listed.
pub const MAX_TIME: u16 = 10_000;
/// The length of the longest possible game, which is (L + 1)(N − 1) + 1 with L and N at their largest.
pub const MAX_SECONDS: u32 = 10_000;

/// A limit of the problem that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CaseError {
    /// The board's size is out of range.
    Size(u64),
    /// There are too many apples.
    AppleCount(u64),
    /// An apple lies off the board.
    AppleOffBoard {
        /// The apple's row.
        row: u64,
        /// The apple's column.
        column: u64,
        /// The board's size.
        size: u8,
    },
    /// An apple lies where the snake starts.
    AppleOnStart,
    /// Two apples lie on one cell.
    AppleRepeated(Cell),
    /// There are no turns, or too many.
    TurnCount(u64),
    /// A turn's time is out of range.
    Time(u64),
    /// A turn is no later than the one before it.
    TimeOrder {
        /// The time of the turn before.
        previous: u16,
        /// The time that should be later.
        time: u16,
    },
}

impl fmt::Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(f, "the board size N is 2 to 100, not {size}"),
            Self::AppleCount(count) => write!(f, "the number of apples K is 0 to 100, not {count}"),
            Self::AppleOffBoard { row, column, size } => write!(
                f,
                "the apple ({row}, {column}) is off the board: a row or column is 1 to {size}"
            ),
            Self::AppleOnStart => write!(f, "no apple may lie on (1, 1), where the snake starts"),
            Self::AppleRepeated(cell) => write!(
                f,
                "the apple {cell} is listed twice: apples must all be different"
            ),
            Self::TurnCount(count) => write!(f, "the number of turns L is 1 to 100, not {count}"),
            Self::Time(time) => write!(f, "a time is 1 to 10000, not {time}"),
            Self::TimeOrder { previous, time } => {
                write!(f, "times must increase, but {time} follows {previous}")
            }
        }
    }
}

impl std::error::Error for CaseError {}

/// Checks every limit on the parts of a case.
pub fn check(board: u8, apples: &[Cell], turns: &[Turn]) -> Result<(), CaseError> {
    let mut apple_set = AppleSet::new(size(board.into())?);
    apple_count(apples.len() as u64)?;
    for apple in apples {
        apple_set.insert(apple.row().into(), apple.column().into())?;
    }
    turn_count(turns.len() as u64)?;
    turns
        .iter()
        .try_fold(0, |previous, turn| time(previous, turn.time.into()))?;
    Ok(())
}

/// Checks the board size N.
pub fn size(value: u64) -> Result<u8, CaseError> {
    let allowed = u64::from(MIN_SIZE)..=u64::from(MAX_SIZE);
    allowed
        .contains(&value)
        .then_some(value as u8)
        .ok_or(CaseError::Size(value))
}

/// Checks the number of apples K.
pub fn apple_count(value: u64) -> Result<usize, CaseError> {
    (value <= MAX_APPLES as u64)
        .then_some(value as usize)
        .ok_or(CaseError::AppleCount(value))
}

/// Checks that an apple lies on the board, and not on the start cell.
pub fn apple(size: u8, row: u64, column: u64) -> Result<Cell, CaseError> {
    let side = 1..=u64::from(size);
    if !side.contains(&row) || !side.contains(&column) {
        return Err(CaseError::AppleOffBoard { row, column, size });
    }
    let cell = Cell::new(row as u8, column as u8);
    (cell != Cell::START)
        .then_some(cell)
        .ok_or(CaseError::AppleOnStart)
}

/// Checks the number of turns L.
pub fn turn_count(value: u64) -> Result<usize, CaseError> {
    let allowed = 1..=MAX_TURNS as u64;
    allowed
        .contains(&value)
        .then_some(value as usize)
        .ok_or(CaseError::TurnCount(value))
}

/// Checks the time of a turn, which must be later than `previous`. For the first turn `previous` is 0.
pub fn time(previous: u16, value: u64) -> Result<u16, CaseError> {
    if !(1..=MAX_TIME.into()).contains(&value) {
        return Err(CaseError::Time(value));
    }
    let time = value as u16;
    (time > previous)
        .then_some(time)
        .ok_or(CaseError::TimeOrder { previous, time })
}

/// The apples of a case that have been read so far, kept to detect a repeated one. It has one bit for each cell.
pub struct AppleSet {
    size: u8,
    rows: [u128; MAX_SIZE as usize + 1],
}

impl AppleSet {
    pub fn new(size: u8) -> Self {
        Self { size, rows: [0; _] }
    }

    /// Checks one more apple, and adds it to the set.
    pub fn insert(&mut self, row: u64, column: u64) -> Result<Cell, CaseError> {
        let cell = apple(self.size, row, column)?;
        let (bits, bit) = (&mut self.rows[row as usize], 1 << column);
        if *bits & bit != 0 {
            return Err(CaseError::AppleRepeated(cell));
        }
        *bits |= bit;
        Ok(cell)
    }
}
