//! How many faulty engines each finder finds.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::slipping_engine::{DequeGrid, KNOWN, SLIPS};
use crate::{repository, timed};

/// The cross-checks; then our fuzz target and the one that the docs give to users, each from an empty corpus.
const COMMANDS: [&str; 3] = [
    "test --lib --no-default-features cross_checks",
    "fuzz run differential corpus -- -max_total_time=60 -seed=1",
    "fuzz run snake own-corpus -- -max_total_time=60 -seed=1",
];

/// `SNAKEDIFF_SLIPS` may name the slips to try.
pub fn run(scratch: &Path) {
    let copy = scratch.join("slipping");
    prepare(&copy);
    let wanted = std::env::var("SNAKEDIFF_SLIPS").ok();
    println!(
        "| Slip | `check_engine` | `cargo test` | `differential` | A user's target |\n| --- | --- | --- | --- | --- |"
    );
    let (mut tried, mut found) = (0, [0; 4]);
    for (place, slip) in SLIPS.iter().enumerate() {
        let name = format!("{slip:?}");
        if wanted
            .as_ref()
            .is_some_and(|wanted| !wanted.contains(&name))
        {
            continue;
        }
        for corpus in ["corpus", "own-corpus"].map(|name| copy.join(name)) {
            let _ = fs::remove_dir_all(&corpus);
            fs::create_dir(corpus).expect("a folder");
        }
        // An engine that hangs leaves a thread behind, so `check_engine` too gets a process of its own.
        let this = Command::new(std::env::current_exe().expect("it has a path"));
        let [tests, ours, users] = COMMANDS.map(|words| cargo(&copy, words));
        let times = [this, tests, ours, users].map(|finder| time_to_find(finder, &name));
        let cells = times.map(|time| time.map_or("missed".into(), |time| format!("{time:.1} s")));
        println!("| {name} | {} |", cells.join(" | "));
        if place >= KNOWN {
            tried += 1;
            for (count, time) in found.iter_mut().zip(times) {
                *count += usize::from(time.is_some());
            }
        }
    }
    println!(
        "| Of the last {tried} | {} |\n",
        found.map(|count| count.to_string()).join(" | ")
    );
}

/// What this program does when it is started with `SLIP` set.
pub fn check_engine() {
    snakediff::check_engine::<DequeGrid>().unwrap();
}

/// The seconds to the finished report, which must name the engine.
fn time_to_find(mut finder: Command, slip: &str) -> Option<f64> {
    let started = Instant::now();
    let output = finder
        .env("SLIP", slip)
        .output()
        .expect("the finder starts");
    if output.status.success() {
        return None;
    }
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        log.contains("deque-grid:") || log.contains("DequeGrid:"),
        "{log}"
    );
    Some(started.elapsed().as_secs_f64())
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
    timed(&mut cargo(copy, "fuzz add snake"), 0);
    fs::write(copy.join("fuzz/fuzz_targets/snake.rs"), users_target()).expect("a file");
    for words in [
        "test --lib --no-default-features --no-run",
        "fuzz build differential",
        "fuzz build snake",
    ] {
        timed(&mut cargo(copy, words), 0);
    }
}

/// The target of `docs/fuzzing.md`, with the slipping engine for the user's.
fn users_target() -> String {
    let mut blocks = include_str!("../../docs/fuzzing.md").split("```");
    let block = blocks
        .find(|block| block.contains("fuzz_target!"))
        .expect("the docs have a target");
    block
        .trim_start_matches("rust")
        .replace("mine::MyEngine", "snakediff::engines::DequeGrid")
}

fn cargo(copy: &Path, words: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(words.split(' ')).current_dir(copy);
    command
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", repository("target/slipping"));
    command
}
