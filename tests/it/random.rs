//! The random cross-checks. `SNAKEDIFF_CASES=N` runs N cases of each, from a fresh seed that
//! `SNAKEDIFF_SEED` overrides.

use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snakediff::Case;
use snakediff::fuzzing::{CHECKOUT_COMMAND, engines_fault};

use crate::user::repository;

fn cases_and_seed() -> (u32, u64) {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().unwrap_or_else(|_| panic!("{name} is not a number")))
    };
    let cases = number("SNAKEDIFF_CASES");
    let seed = number("SNAKEDIFF_SEED").unwrap_or_else(|| cases.map_or(3190, |_| rand::random()));
    (cases.map_or(10_000, |cases| cases.try_into().unwrap()), seed)
}

/// Saves the case where it outlives the test, and fails with the commands that take it further.
fn fail(case: &Case, seed: u64) -> ! {
    let text = case.to_string();
    let file = format!("{}/failed-{}.in", env!("CARGO_TARGET_TMPDIR"), sha1_smol::Sha1::from(&text).digest());
    std::fs::write(&file, text).unwrap();
    let regressions = repository("reference/cases");
    let [file, regressions] =
        [&file, regressions.to_str().unwrap()].map(|path| shlex::try_quote(path).unwrap());
    panic!(
        "SNAKEDIFF_SEED={seed}\n{}\nReplay: {CHECKOUT_COMMAND} repro {file}\nShrink: {CHECKOUT_COMMAND} shrink {file} --out {regressions}\n",
        engines_fault(case).unwrap()
    );
}

#[test]
fn the_engines_pass_on_cases_from_rand() {
    let (cases, seed) = cases_and_seed();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    if let Some(case) = (0..cases).map(|_| rng.random::<Case>()).find(|case| engines_fault(case).is_some()) {
        fail(&case, seed);
    }
}

#[test]
fn the_engines_pass_on_cases_from_proptest() {
    let (cases, seed) = cases_and_seed();
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let passes = |case| engines_fault(&case).map_or(Ok(()), |fault| Err(TestCaseError::fail(fault)));
    match TestRunner::new(config).run(&any::<Case>(), passes) {
        Err(TestError::Fail(_, case)) => fail(&case, seed),
        other => other.unwrap(),
    }
}
