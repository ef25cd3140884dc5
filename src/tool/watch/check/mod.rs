//! Decides what may be said of a watched program.
//!
//! Why it is right: it takes nothing on trust from `propose`, and reads only the recordings, the
//! syntax tree and the referee's game. `roles` lets a variable stand for a part of the game only if
//! it behaved as that part does in several easy games. `claims` then works each claim out afresh from
//! the real case's recording, and a [`Fact`] says only what was recorded: a value, a second, a line
//! that ran. None says why. So a bad guess can cost an explanation, but can add no fact.

mod claims;
mod roles;

pub use claims::{Claim, Fact, Scene};
pub use roles::Roles;
