//! The random cross-checks. `SNAKEDIFF_CASES=N` runs N cases of each, from a fresh seed that
//! `SNAKEDIFF_SEED` overrides.

use crate::Case;
use crate::internal::cross_check;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::fail;

fn cases_and_seed() -> (u32, u64) {
    let number = |name| {
        std::env::var(name).ok().map(|text| {
            text.parse::<u64>()
                .unwrap_or_else(|_| panic!("{name} is not a number"))
        })
    };
    let cases = number("SNAKEDIFF_CASES");
    let seed = number("SNAKEDIFF_SEED").unwrap_or_else(|| cases.map_or(3190, |_| rand::random()));
    (
        cases.map_or(10_000, |cases| cases.try_into().unwrap()),
        seed,
    )
}

#[test]
fn the_engines_pass_on_cases_from_rand() {
    let (cases, seed) = cases_and_seed();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..cases {
        let case: Case = rng.random();
        if let Err(failure) = cross_check(&case) {
            fail(&case, &format!("SNAKEDIFF_SEED={seed}"), failure);
        }
    }
}

#[test]
fn the_engines_pass_on_cases_from_proptest() {
    let (cases, seed) = cases_and_seed();
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    let passes =
        |case| cross_check(&case).map_err(|failure| TestCaseError::fail(failure.to_string()));
    match TestRunner::new(config).run(&any::<Case>(), passes) {
        Err(TestError::Fail(reason, case)) => {
            fail(&case, &format!("SNAKEDIFF_SEED={seed}"), reason)
        }
        other => other.unwrap(),
    }
}
