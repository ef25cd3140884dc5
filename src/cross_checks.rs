//! The tests of the three engines against the referee and the relations. They build without the `cli` feature.
//!
//! They are unit tests because `cargo test` runs those first. With `SNAKEDIFF_CASES=N` the random ones run N cases from
//! a fresh seed, and `SNAKEDIFF_SEED` fixes that seed.

use std::fs;
use std::path::Path;
use std::sync::RwLock;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Case;
use crate::fuzz::target::FuzzTarget;
use crate::fuzz::tester::Tester;
use crate::generate::{covering_set, games_in_a_row};
use crate::oracles::{differential, metamorphic, metamorphic_for_one_engine};
use crate::referee::true_game;
use crate::subject::{InProcess, PropertyResult};
use crate::trace::Game;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Write-locked by the test for state that leaks between games, which needs an exact count of games. The other tests
/// take a read lock.
static ENGINES: RwLock<()> = RwLock::new(());

/// Checks `property` on each case, and fails the test with a report if it does not hold. `name` is the fuzz target that
/// can replay a failure, and `settings` are the variables that repeat the run.
fn must_hold(
    name: &'static str,
    property: fn(&Game<'_>) -> PropertyResult,
    settings: &str,
    cases: impl Iterator<Item = Case>,
) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let repeat = format!("{settings}cargo test --lib --no-default-features {test}");
    if let Err(crash) =
        Tester::new(FuzzTarget::in_checkout(name, repeat)).test(InProcess::new(property), cases)
    {
        panic!("{}", crash.report);
    }
}

/// Runs both oracles on random cases. `draws` makes a source of cases from a seed.
fn cross_check_random<Draw: FnMut() -> Case>(draws: impl Fn(u64) -> Draw) {
    let number = |name| {
        let text = std::env::var(name).ok()?;
        Some(
            text.parse::<u64>()
                .unwrap_or_else(|_| panic!("{name} is not a number")),
        )
    };
    let count = number("SNAKEDIFF_CASES");
    let seed = number("SNAKEDIFF_SEED").unwrap_or_else(|| count.map_or(3190, |_| rand::random()));
    let count = count.unwrap_or(10_000);
    let settings = format!("SNAKEDIFF_SEED={seed} SNAKEDIFF_CASES={count} ");
    println!("{settings}");
    let cases = || std::iter::repeat_with(draws(seed)).take(count as usize);
    let _shared = ENGINES.read();
    must_hold("differential", differential, &settings, cases());
    must_hold(
        "metamorphic",
        metamorphic_for_one_engine,
        &settings,
        cases(),
    );
}

#[test]
fn the_engines_pass_on_the_covering_set() {
    let cases = || covering_set().iter().cloned();
    let _shared = ENGINES.read();
    must_hold("differential", differential, "", cases());
    // The relations take six games, so only one case in six gets them.
    must_hold(
        "metamorphic",
        metamorphic_for_one_engine,
        "",
        cases().step_by(6),
    );
}

#[test]
fn the_engines_pass_on_cases_from_rand() {
    cross_check_random(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        move || rng.random()
    });
}

#[test]
fn the_engines_pass_on_cases_from_proptest() {
    cross_check_random(|seed| {
        let mut runner = TestRunner::new(Config {
            rng_seed: RngSeed::Fixed(seed),
            ..Config::default()
        });
        move || any::<Case>().new_tree(&mut runner).unwrap().current()
    });
}

#[test]
fn the_engines_keep_nothing_from_earlier_games() {
    let _alone = ENGINES.write();
    must_hold("differential", differential, "", games_in_a_row());
}

#[test]
fn every_saved_case_passes_the_referee_and_the_relations() {
    let files = fs::read_dir(Path::new(CHECKOUT).join("reference/cases")).unwrap();
    let mut inputs: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(!inputs.is_empty());
    let _shared = ENGINES.read();
    for input in inputs {
        println!("{}", input.display());
        let case: Case = fs::read_to_string(&input).unwrap().parse().unwrap();
        if let Ok(answer) = fs::read_to_string(input.with_extension("ans")) {
            assert_eq!(answer.trim(), crate::solve(&case).to_string());
        }
        must_hold("differential", differential, "", [case.clone()].into_iter());
        must_hold("metamorphic", metamorphic, "", [case].into_iter());
    }
}

#[test]
fn the_relations_catch_an_engine_that_minds_apples_off_its_path() {
    let minds = |case: &Case| 100 + crate::solve(case) - case.apples().len() as u32;
    let case = "99 1 5 5 2 200 D 300 D".parse().unwrap();
    let failure = crate::relations::check(&true_game(&case), minds).unwrap_err();
    assert!(failure.to_string().contains("off the snake's path"));
}
