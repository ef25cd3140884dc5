//! Decides how long a program with debug prints may go on printing. `runner` asks before each run.
//!
//! Printing the board in each second is a common way to debug, and takes the largest games far past the time limit.
//! Such a run gets more time, so that its answer can still be checked. Only the start and end of its output are kept.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use snakediff::internal::Game;

use super::{BuildKind, Program};
use crate::process::{End, Flood, Run, Stop};

/// A run that floods gets this many times the judge's time.
const TIME_FACTOR: u32 = 4;
/// The time that a flooding run gets when its answer is not worth waiting for.
const SHORT_TIME: Duration = Duration::from_millis(250);
/// A game of at most `SHORT_GAME` seconds and `SMALL_GAME` cells times seconds is too small for debug prints to take
/// long. There, only an endless loop floods.
const SHORT_GAME: u32 = 1_000;
const SMALL_GAME: u64 = 200_000;
/// The board of the probe game has this many cells, and the game lasts this many seconds.
const PROBE_CELLS: u64 = 23 * 23;
const PROBE_SECONDS: u64 = 37;

/// The size of the smallest game in which the program was still printing when all its extra time was up.
pub struct HopelessSize(AtomicU64);

impl Default for HopelessSize {
    fn default() -> Self {
        Self(AtomicU64::new(u64::MAX))
    }
}

/// Cells times seconds: how many cells a program prints if it shows the board in each second.
fn size_of_game(game: &Game<'_>) -> u64 {
    u64::from(game.case.size()).pow(2) * u64::from(game.answer())
}

impl Program {
    /// The limits that apply if a run with the time limit `cpu` floods. `None` if debug prints cannot explain a flood
    /// in this game.
    pub(super) fn flood_allowance(&self, game: &Game<'_>, cpu: Duration) -> Option<Flood> {
        let is_large = size_of_game(game) > SMALL_GAME || game.answer() > SHORT_GAME;
        if !is_large || self.probe.was_stopped() || !self.prints_more() {
            return None;
        }
        // The output per second grows with the board or with the snake. The probe's snake has two cells.
        let growth = (u64::from(game.case.size()).pow(2) / PROBE_CELLS)
            .max(game.case.apples().len() as u64)
            + 1;
        let per_second = self.probe.stdout.total().div_ceil(PROBE_SECONDS);
        let is_worth_waiting = cpu >= self.limits.time
            && size_of_game(game) < self.hopeless_size.0.load(Relaxed)
            && !matches!(
                self.build_kind(),
                Some(BuildKind::Sanitized | BuildKind::Memcheck)
            );
        Some(Flood {
            // The estimate is doubled, since the numbers of a larger game have more digits.
            most_bytes: 2 * growth * per_second * u64::from(game.answer()),
            cpu: if is_worth_waiting {
                cpu.saturating_mul(TIME_FACTOR)
            } else {
                SHORT_TIME
            },
        })
    }

    /// Records the size of `game` if `run` used up its extra time, so that no game as large gets extra time again.
    pub(super) fn note_flood(&self, game: &Game<'_>, run: &Run) {
        if run.end == End::Stopped(Stop::Output) && run.cpu > self.limits.time {
            self.hopeless_size.0.fetch_min(size_of_game(game), Relaxed);
        }
    }
}
