//! A warm worker against fresh processes, with each Node on the PATH.

use std::path::Path;
use std::process::Command;

use crate::{median, repository, snakediff, timed};

pub fn run(scratch: &Path) {
    std::fs::copy(
        repository("reference/time_stamps.js"),
        scratch.join("right.js"),
    )
    .expect("a copy");
    println!("| Node | Warm | `--cold` | Ratio |\n| --- | --- | --- | --- |");
    for node in which::which_all("node").expect("a PATH") {
        let rate = |cases: u32, flags: &str| {
            let mut test = snakediff(
                scratch,
                &format!("test right.js --seed 1 --cases {cases}{flags}"),
            );
            f64::from(cases) / timed(test.env("PATH", node.parent().expect("a folder")), 0).1
        };
        let rounds = [(); 3].map(|()| [rate(3_000, ""), rate(100, " --cold")]);
        let [warm, cold] = [0, 1].map(|way| median(rounds.map(|round| round[way])));
        let version = timed(Command::new(&node).arg("--version"), 0).0;
        println!(
            "| {} | {warm:.0} cases/s | {cold:.0} cases/s | {:.0} |",
            version.trim(),
            warm / cold
        );
    }
    println!();
}
