//! How many cases each source needs to find each mistake.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use snakediff::Case;

use crate::{median, repository, snakediff, timed};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=9;
const UNIFORM_CASES: u64 = 100_000;
const PROPTEST_CASES: u64 = 5_000;
const FUZZER_RUNS: u64 = 500_000;

pub fn run(scratch: &Path) {
    SEEDS.for_each(|seed| {
        fs::write(
            scratch.join(format!("proptest-{seed}.in")),
            proptest_cases(seed),
        )
        .expect("a file")
    });
    let canary = build_canary();
    let needed = |words: String| {
        let output = snakediff(scratch, &words)
            .output()
            .expect("snakediff starts");
        let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
        report["cases"]
            .as_f64()
            .filter(|_| report["verdict"] != "ok")
    };
    println!(
        "| Mistake | uniform | guided | proptest | libFuzzer |\n| --- | --- | --- | --- | --- |"
    );
    for line in timed(&mut snakediff(scratch, "mistakes"), 0).0.lines() {
        let name = line.split(' ').next().unwrap_or_default();
        let check = |strategy, seed| {
            needed(format!(
                "check --json --shrink-time 0s --mistake {name} --strategy {strategy} --seed {seed} --cases {UNIFORM_CASES}"
            ))
        };
        let cells = [
            cell(UNIFORM_CASES, |seed| check("uniform", seed)),
            cell(UNIFORM_CASES, |seed| check("guided", seed)),
            cell(PROPTEST_CASES, |seed| {
                needed(format!("repro --json --mistake {name} proptest-{seed}.in"))
            }),
            cell(FUZZER_RUNS, |seed| fuzz(&canary, scratch, name, seed)),
        ];
        println!("| `{name}` | {} |", cells.join(" | "));
    }
}

fn cell(most: u64, needed: impl Fn(u64) -> Option<f64>) -> String {
    let middle = median(SEEDS.map(|seed| needed(seed).unwrap_or(f64::INFINITY)));
    if middle.is_finite() {
        middle.to_string()
    } else {
        format!("> {most}")
    }
}

fn proptest_cases(seed: u64) -> String {
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    });
    (0..PROPTEST_CASES)
        .map(|_| {
            any::<Case>()
                .new_tree(&mut runner)
                .expect("a case")
                .current()
                .to_string()
        })
        .collect()
}

fn build_canary() -> PathBuf {
    let host = timed(Command::new("rustc").args(["--print", "host-tuple"]), 0).0;
    timed(
        Command::new("cargo")
            .args([
                "fuzz",
                "build",
                "-s",
                "none",
                "planted",
                "--target-dir",
                "target",
            ])
            .current_dir(repository("")),
        0,
    );
    repository("target")
        .join(host.trim())
        .join("release/planted")
}

/// Runs until the crash, from an empty corpus.
fn fuzz(canary: &Path, scratch: &Path, mistake: &str, seed: u64) -> Option<f64> {
    let flags = [
        format!("-seed={seed}"),
        format!("-runs={FUZZER_RUNS}"),
        "-print_final_stats=1".into(),
    ];
    let mut command = Command::new(canary);
    command
        .args(flags)
        .env("SNAKEDIFF_MISTAKE", mistake)
        .env("RUST_BACKTRACE", "0")
        .current_dir(scratch);
    let output = command.output().expect("the canary starts");
    let log = String::from_utf8_lossy(&output.stderr);
    let runs = log.lines().find_map(|line| {
        line.strip_prefix("stat::number_of_executed_units:")?
            .trim()
            .parse()
            .ok()
    });
    runs.filter(|_| log.contains("Replay: cargo fuzz run"))
}
