//! [`Case`], one input of the problem, and the ways to read and print it. Every other module works on cases.
//!
//! A `Case` is valid by construction: `limits` checks each one, so no later code has to. There are two parsers.
//! `strict` accepts only the judge's exact format, and `read` accepts cases as people paste them.

mod cell;
mod decode;
mod edit;
mod limits;
mod read;
mod read_error;
mod strict;
#[cfg(test)]
mod tests;
mod tokens;
mod turn;

use std::fmt;

pub use cell::Cell;
pub use decode::{decode, guess_encoding};
pub use limits::CaseError;
pub(crate) use limits::{MAX_APPLES, MAX_SECONDS, MAX_SIZE, MAX_TIME, MAX_TURNS, MIN_SIZE};
pub use read::{ParsedCase, has_marked_case, read};
pub use read_error::{Expected, FormatFlaw, ReadError, ReadErrorKind};
pub use strict::validate;
pub use turn::{Side, Turn};

/// One input of the problem, always within the problem's limits.
///
/// It prints in the judge's exact format, and parses from that or from the forms in which
/// people paste it.
///
/// ```
/// let case: snakediff::Case = "3 1 1 2 1 2 d".parse()?;
/// assert_eq!(case.to_string(), "3\n1\n1 2\n1\n2 D\n");
/// # Ok::<(), snakediff::ReadError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    size: u8,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
}

impl Case {
    /// A case on a board of `size` × `size` cells.
    ///
    /// # Errors
    /// The first limit of the problem that the arguments break.
    pub fn new(size: u8, apples: Vec<Cell>, turns: Vec<Turn>) -> Result<Self, CaseError> {
        limits::check(size, &apples, &turns)?;
        Ok(Self {
            size,
            apples,
            turns,
        })
    }

    /// N, the length of the board's side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The apples, in input order.
    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }

    /// The turns, earliest first. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The smallest valid case. It serves as a placeholder that is overwritten later.
    pub(crate) fn smallest() -> Self {
        Self {
            size: MIN_SIZE,
            apples: Vec::new(),
            turns: vec![Turn::new(1, Side::Left)],
        }
    }

    /// Like [`Case::new`], but reuses this case's memory. An error leaves it unchanged.
    pub(crate) fn assign(
        &mut self,
        size: u8,
        apples: &[Cell],
        turns: &[Turn],
    ) -> Result<(), CaseError> {
        limits::check(size, apples, turns)?;
        self.size = size;
        apples.clone_into(&mut self.apples);
        turns.clone_into(&mut self.turns);
        Ok(())
    }

    /// The number of apples and turns, K + L. This is the first measure of a case's size for the shrinker.
    pub(crate) fn items(&self) -> usize {
        self.apples.len() + self.turns.len()
    }

    pub(crate) fn last_turn_time(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.time.into())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.size, self.apples.len())?;
        for apple in &self.apples {
            writeln!(f, "{} {}", apple.row(), apple.column())?;
        }
        writeln!(f, "{}", self.turns.len())?;
        for turn in &self.turns {
            writeln!(f, "{} {}", turn.time, turn.side)?;
        }
        Ok(())
    }
}

/// Prints the problem's input text, so that `cargo fuzz fmt` and proptest show something that can be pasted.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Parses a case that a test has written on one line, such as `"5 0 1 4 D"`.
#[cfg(test)]
pub(crate) fn case(text: &str) -> Case {
    text.parse().unwrap()
}

/// The snake fills a 2 × 2 board and meets its tail, on the start cell, in second 4.
#[cfg(test)]
pub(crate) const NINE_LINES: &str = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n";
