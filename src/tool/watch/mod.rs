//! Watches a program's own variables, and finds where they leave the true game.
//!
//! A watcher in the program's language only prints snapshots, of a few easy games and of the real
//! case. Then `propose` guesses, `check` holds each guess against the recordings and the true game,
//! and `departure` says what passed.

mod cells;
mod check;
mod code;
mod departure;
mod games;
mod playback;
mod propose;
mod reading;
mod recording;
mod refute;
mod session;
mod sighting;
#[cfg(test)]
mod tests;
mod value;
mod walk;

pub use departure::Departure;
pub use sighting::{Sighting, watch};
