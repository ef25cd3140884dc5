//! Decides how long a program with debug prints may go on printing.
//!
//! Printing the board in each second is a common way to debug, and takes the largest games far past the time limit.
//! Such a run gets more time, so that its answer can still be checked. Only the start and the end of its output are kept.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use snakediff::internal::Game;

use super::{BuildKind, Program};
use crate::process::{End, Flood, Run, Stop};

/// A run that floods gets this many times the judge's time.
const PATIENCE: u32 = 4;
/// All the time that a flood gets where its answer is not worth waiting for.
const BRIEFLY: Duration = Duration::from_millis(250);
/// In a game of at most this many seconds, and of this many cells times seconds, only an endless loop prints for long.
const SHORT_GAME: u32 = 1_000;
const SMALL_GAME: u64 = 200_000;
/// The board of the probe game has this many cells, and the game lasts this many seconds.
const PROBE_CELLS: u64 = 23 * 23;
const PROBE_SECONDS: u64 = 37;

/// The size of the smallest game in which the program still printed when all its extra time was up.
pub struct HopelessSize(AtomicU64);

impl Default for HopelessSize {
    fn default() -> Self {
        Self(AtomicU64::new(u64::MAX))
    }
}

/// How many cells a program prints that shows the board in each second.
fn size_of_game(game: &Game<'_>) -> u64 {
    u64::from(game.case.size()).pow(2) * u64::from(game.answer())
}

impl Program {
    /// What a run that is allowed `cpu` gets if it floods. `None` if debug prints cannot explain a flood in this game.
    pub(super) fn flood_allowance(&self, game: &Game<'_>, cpu: Duration) -> Option<Flood> {
        let is_large = size_of_game(game) > SMALL_GAME || game.answer() > SHORT_GAME;
        if !is_large || self.probe.was_stopped() || !self.prints_more() {
            return None;
        }
        // What it prints in a second grows with the board or with the snake, and the probe's snake has two cells.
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
            // Twice that, since the numbers of a larger game have more digits.
            most_bytes: 2 * growth * per_second * u64::from(game.answer()),
            cpu: if is_worth_waiting {
                cpu.saturating_mul(PATIENCE)
            } else {
                BRIEFLY
            },
        })
    }

    /// Remembers a game that all the extra time was not enough for, so that no larger one is waited for.
    pub(super) fn note_flood(&self, game: &Game<'_>, run: &Run) {
        if run.end == End::Stopped(Stop::Output) && run.cpu > self.limits.time {
            self.hopeless_size.0.fetch_min(size_of_game(game), Relaxed);
        }
    }
}
