//! An engine that plays by the rules, and harms its process in the way that the variable `HARM` names.
//!
//! The tests run it in a process of its own. `.ci/fuzzing` copies this file over that of `deque-grid`.

use std::hint::black_box;
use std::sync::LazyLock;

use snakediff::engines::TailReplay;
use snakediff::{Case, Ending, Engine, State};

static HARM: LazyLock<String> = LazyLock::new(|| std::env::var("HARM").unwrap_or_default());

/// It has the name of the engine that it stands in for.
pub struct DequeGrid {
    right: TailReplay,
    /// One byte for each cell of the board.
    grid: Vec<u8>,
    size: usize,
    length: u16,
    second: u32,
}

impl Engine for DequeGrid {
    fn start(case: &Case) -> Self {
        let size = usize::from(case.size());
        Self {
            right: TailReplay::start(case),
            grid: vec![0; size * size],
            size,
            length: 1,
            second: 0,
        }
    }

    fn step(&mut self) -> State {
        self.second += 1;
        let state = self.right.step();
        let has_eaten = state.length > self.length;
        self.length = state.length;
        let cell = usize::from(state.head.row()).saturating_sub(1) * self.size;
        match HARM.as_str() {
            "exit" if state.ending == Some(Ending::Snake) => {
                println!("{}", self.second);
                std::process::exit(0)
            }
            "abort" if usize::from(state.length) == self.grid.len() => std::process::abort(),
            "recursion" if state.length == 3 => _ = recurse(0),
            // SAFETY: none. At the bottom wall this reads past the grid, which the sanitizer must report.
            "overrun" => _ = black_box(unsafe { *self.grid.as_ptr().add(cell) }),
            "leak" if has_eaten => std::mem::forget(black_box(Box::new(state))),
            _ => {}
        }
        state
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        0
    } else {
        black_box(recurse(depth + 1)) + 1
    }
}
