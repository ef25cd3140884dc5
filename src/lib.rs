//! Differential testing and fuzzing for the Snake problem (Baekjoon 3190, "뱀").

mod case;
mod engines;
mod trace;
mod subject;
mod oracle;
mod mistakes;
mod program;
mod generate;
mod shrink;

pub use case::{Case, CaseError, Cell, ReadError, Side, Turn};
