//! How many faults that need one particular value the default search finds.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::{median, snakediff};

const DRAWS: usize = 4;

/// When the answer is made wrong, with `V` for the value, and the values that are drawn from.
const NEEDLES: [(&str, RangeInclusive<u32>); 10] = [
    ("size == V", 2..=100),
    ("size == V and bites", 2..=100),
    ("size == V and row == 0", 2..=100),
    ("apple_count == V", 0..=100),
    ("len(turns) == V and bites", 1..=100),
    ("len(body) == V and bites", 4..=101),
    ("len(body) == V and column == 0", 3..=101),
    ("V in turns and second > V", 1..=9_800),
    ("second == V", 2..=9_800),
    ("second > V and len(body) > 50 and bites", 5_000..=9_700),
];

pub fn run(scratch: &Path) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(crate::seed());
    println!("| Wrong if | Values | Found | Median cases |\n| --- | --- | --- | --- |");
    for (condition, range) in NEEDLES {
        let values = [(); DRAWS].map(|()| rng.random_range(range.clone()));
        let needed =
            values.map(|value| cases_needed(scratch, &condition.replace('V', &value.to_string())));
        let found = needed.iter().flatten().count();
        let middle = median(needed.map(|cases| cases.unwrap_or(f64::INFINITY)));
        println!(
            "| `{condition}` | {} | {found} of {DRAWS} | {middle} |",
            values.map(|value| value.to_string()).join(", ")
        );
    }
    println!();
}

fn cases_needed(scratch: &Path, condition: &str) -> Option<f64> {
    let wrong_answer = format!(
        "bites = 1 <= row <= size and 1 <= column <= size\n            return second + ({condition})"
    );
    let source = include_str!("../../reference/deque_grid.py")
        .replacen(
            "    second = 0",
            "    second, apple_count = 0, len(apples)",
            1,
        )
        .replacen("return second", &wrong_answer, 1);
    fs::write(scratch.join("needle.py"), source).expect("a file");
    let words = "test needle.py --json --seed 1 --shrink-time 0s --fix-time 0s";
    let output = snakediff(scratch, words)
        .output()
        .expect("snakediff starts");
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert!(
        report["verdict"] == "ok" || report["verdict"] == "wrong-answer",
        "{report}"
    );
    report["cases"]
        .as_f64()
        .filter(|_| report["verdict"] != "ok")
}
