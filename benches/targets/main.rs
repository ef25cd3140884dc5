//! Prints the tables of `docs/benchmarks.md`. Each speed has a baseline taken in the same run.
//!
//! `cargo bench` runs every part; `cargo bench -- speed` and the like run one.

mod finding;
mod fixing;
mod needles;
mod profile;
mod slipping_engine;
mod slips;
mod speed;
mod warm;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

fn main() {
    if std::env::var_os("SLIP").is_some() {
        return slips::check_engine();
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` starts this too, but without the flag.
    if !arguments.iter().any(|word| word == "--bench") {
        return;
    }
    let is_wanted = |part: &str| arguments.len() == 1 || arguments.iter().any(|word| word == part);
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let parts = [
        ("speed", speed::run as fn(&Path)),
        ("warm", warm::run),
        ("slips", slips::run),
        ("fixing", fixing::run),
        ("needles", needles::run),
        ("finding", finding::run),
    ];
    parts
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .for_each(|(_, run)| run(scratch.path()));
}

/// Decides the faults that are drawn. `SNAKEDIFF_SEED` draws others.
fn seed() -> u64 {
    std::env::var("SNAKEDIFF_SEED").map_or(3190, |seed| {
        seed.parse().expect("SNAKEDIFF_SEED is a number")
    })
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn snakediff(scratch: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snakediff"));
    command
        .args(words.split(' '))
        .current_dir(scratch)
        .env("XDG_CACHE_HOME", scratch)
        .env("LC_ALL", "C.UTF-8");
    command
}

/// Standard output and seconds taken. Any other exit status than `status` spoils the figure.
fn timed(command: &mut Command, status: i32) -> (String, f64) {
    let started = Instant::now();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (seconds, stdout) = (
        started.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&output.stdout),
    );
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}\n{stdout}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    (stdout.into_owned(), seconds)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
