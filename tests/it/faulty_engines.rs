//! Engines with the faults that real ones have: of time, of state that outlives a game, and of no end.

#[path = "../../benches/targets/slipping_engine.rs"]
mod slipping_engine;

use slipping_engine::{Game, SLIPS, Slip::*};
use snakediff::{Case, Cell, Check, Counterexample, Engine, State, check_engine};

struct Slipping<const SLIP: usize>(Game);

impl<const SLIP: usize> Engine for Slipping<SLIP> {
    fn start(case: &Case) -> Self {
        Self(Game::new(SLIPS[SLIP], case))
    }

    fn step(&mut self) -> State {
        self.0.step()
    }
}

fn found<const SLIP: usize>() -> Counterexample {
    let found = check_engine::<Slipping<SLIP>>().unwrap_err();
    assert!(found.to_string().contains("Slipping<"), "{found}");
    found
}

fn lines(found: &Counterexample) -> usize {
    found.case().to_string().lines().count()
}

#[test]
fn a_fault_of_time_is_found_and_shrunk() {
    let unmarked = found::<{ UnmarkedInSecond4096 as usize }>();
    assert_eq!((unmarked.second(), lines(&unmarked)), (Some(4_100), 50));
    let age = found::<{ AgeIn12Bits as usize }>();
    assert!(age.second() > Some(4_096) && lines(&age) <= 48, "{age}");
}

#[test]
fn a_late_bite_shrinks_to_the_longest_legs() {
    let stamps = found::<{ StampIn13Bits as usize }>();
    assert!(
        stamps.second() >= Some(8_192) && lines(&stamps) <= 94,
        "{stamps}"
    );
}

#[test]
fn a_failure_that_needs_earlier_games_says_so() {
    for found in [
        found::<{ GameCountIn8Bits as usize }>(),
        found::<{ ApplesLeftOver as usize }>(),
    ] {
        let said = found.to_string().replace('\n', " ");
        assert!(
            said.contains("passes alone")
                && said.contains("earlier games")
                && said.contains("To repeat"),
            "{found}"
        );
    }
}

#[test]
fn a_count_of_games_in_16_bits_is_found_in_a_function_too() {
    let found = snakediff::check(|case| {
        let mut game = Game::new(GameCountIn16Bits, case);
        (1..).find(|_| game.step().ending.is_some()).unwrap()
    });
    assert!(found.unwrap_err().to_string().contains("passes alone"));
}

#[test]
fn state_that_stays_spoilt_is_not_blamed_on_the_case() {
    let mut calls = 0;
    let found = snakediff::check(|case| {
        calls += 1;
        snakediff::solve(case) + u32::from(calls > 255)
    });
    assert!(found.unwrap_err().to_string().starts_with("flaky"));
}

/// It sleeps where a real one would spin, so that its thread does not slow the other tests.
struct Stuck(snakediff::engines::DequeGrid);

impl Engine for Stuck {
    fn start(case: &Case) -> Self {
        Self(Engine::start(case))
    }

    fn step(&mut self) -> State {
        let state = self.0.step();
        while state.head == Cell::new(3, 3) {
            std::thread::park();
        }
        state
    }
}

#[test]
#[ignore = "slow"]
fn an_engine_that_never_returns_is_reported_with_its_case() {
    let found = Check::default().run_engine::<Stuck>().unwrap_err();
    let said = found.to_string().replace('\n', " ");
    assert!(
        said.starts_with("timeout")
            && said.contains(
                "Stuck: a call has not returned after 5s, in which it used almost no CPU"
            ),
        "{found}"
    );
    let mut right = snakediff::engines::DequeGrid::start(found.case());
    let last = (0..found.second().unwrap()).map(|_| right.step()).last();
    assert_eq!(last.unwrap().head, Cell::new(3, 3));
}

#[test]
fn asking_for_more_cases_keeps_the_games_in_a_row() {
    let more = Check::default().cases(6_000);
    let found = more
        .run_engine::<Slipping<{ GameCountIn16Bits as usize }>>()
        .unwrap_err();
    assert!(found.to_string().contains("passes alone"), "{found}");
}
