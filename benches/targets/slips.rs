//! How many one-value faults in an engine each finder finds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use snakediff::internal::{Constraints, Goal};

use crate::slipping_engine::{DequeGrid, SLIP, Slip};
use crate::{median, repository, timed};

const FINDERS: [&str; 4] = [
    "`check_engine`",
    "`cargo test`",
    "without `cli`",
    "`cargo fuzz run`",
];
/// The part of `cargo test` that is run, and the fuzzer from an empty corpus.
const COMMANDS: [&str; 3] = [
    "test --lib cross_checks::covering",
    "test --lib --no-default-features cross_checks::covering",
    "fuzz run differential corpus -- -max_total_time=60",
];

/// Draws one fault for each event and kind of value.
pub fn run(scratch: &Path) {
    let copy = scratch.join("slipping");
    prepare(&copy);
    let mut kinds: BTreeMap<(String, String), Vec<Goal>> = BTreeMap::new();
    for goal in Goal::possible() {
        let kind = format!("{:?}", goal.value)
            .split('(')
            .next()
            .unwrap_or_default()
            .to_owned();
        kinds
            .entry((kind, format!("{:?}", goal.event)))
            .or_default()
            .push(goal);
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(crate::seed());
    let mut results: BTreeMap<String, Vec<[Option<f64>; 4]>> = BTreeMap::new();
    for ((kind, _), goals) in kinds {
        let goal = *goals.choose(&mut rng).expect("no kind is empty");
        let times = find(&copy, slip_at(goal.constraints()));
        eprintln!("{goal:?}: {times:.1?}");
        results.entry(kind).or_default().push(times);
    }
    println!(
        "| Value | Faults | {} |\n|{}",
        FINDERS.join(" | "),
        " --- |".repeat(6)
    );
    let all = (
        "All".to_owned(),
        results.values().flatten().copied().collect(),
    );
    for (kind, rows) in results.into_iter().chain([all]) {
        let cell = |finder: usize| {
            let found = rows.iter().filter(|row| row[finder].is_some()).count();
            format!(
                "{found} ({:.1} s)",
                median(rows.iter().map(|row| row[finder].unwrap_or(f64::INFINITY)))
            )
        };
        println!(
            "| {kind} | {} | {} |",
            rows.len(),
            [0, 1, 2, 3].map(cell).join(" | ")
        );
    }
    println!();
}

fn slip_at(wanted: Constraints) -> Slip {
    let (row, column) = wanted
        .cell
        .map(|cell| (cell.row().into(), cell.column().into()))
        .unzip();
    let (event, heading) = (
        Some(wanted.event as u32),
        wanted.heading.map(|heading| heading as u32),
    );
    let values = [
        event,
        wanted.size,
        wanted.apples,
        wanted.turns,
        wanted.length,
        wanted.taken,
        heading,
        row,
        column,
    ];
    let ranges = values.map(|value| value.map(|value| (value, value)));
    std::array::from_fn(|at| {
        ranges
            .get(at)
            .unwrap_or(&wanted.seconds)
            .unwrap_or((0, u32::MAX))
    })
}

/// The seconds that each finder takes, if it finds the slip.
fn find(copy: &Path, slip: Slip) -> [Option<f64>; 4] {
    *SLIP.write().expect("no thread panics") = Some(slip);
    let started = Instant::now();
    let own = snakediff::check_engine::<DequeGrid>()
        .err()
        .map(|_| started.elapsed().as_secs_f64());
    let _ = fs::remove_dir_all(copy.join("corpus"));
    fs::create_dir(copy.join("corpus")).expect("a folder");
    let [test, bare_test, fuzzer] = COMMANDS.map(|words| {
        let started = Instant::now();
        let output = cargo(copy, words)
            .env("SLIP", format!("{slip:?}"))
            .output()
            .expect("cargo starts");
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(
            output.status.success() || log.contains("deque-grid: "),
            "{log}"
        );
        (!output.status.success()).then(|| started.elapsed().as_secs_f64())
    });
    [own, test, bare_test, fuzzer]
}

/// Copies the project, puts the slipping engine in, and builds.
fn prepare(copy: &Path) {
    let root = repository("");
    for file in ignore::Walk::new(&root)
        .flatten()
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.is_file())
    {
        let target = copy.join(file.strip_prefix(&root).expect("it lies below"));
        fs::create_dir_all(target.parent().expect("it has a folder"))
            .and_then(|()| fs::copy(file, target))
            .expect("a copy");
    }
    let engine = include_str!("slipping_engine.rs").replace("use snakediff::", "use crate::");
    fs::write(copy.join("src/engines/deque_grid.rs"), engine).expect("a file");
    for words in [
        "test --lib --no-run",
        "test --lib --no-default-features --no-run",
        "fuzz build differential",
    ] {
        timed(&mut cargo(copy, words), 0);
    }
}

fn cargo(copy: &Path, words: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(words.split(' ')).current_dir(copy);
    command
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", repository("target/slipping"));
    command
}
