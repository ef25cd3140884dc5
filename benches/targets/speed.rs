//! Cases a second against the stress loop that solvers write, and where the time goes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{median, repository, snakediff, timed};

const ROUNDS: usize = 3;
const LOOP_CASES: u32 = 20;

/// The name, the right and the flawed source, and how the loop starts the right one.
const LANGUAGES: [[&str; 4]; 4] = [
    [
        "C++",
        "tail_replay.cpp",
        "flawed/tail_replay.cpp",
        "./reference",
    ],
    [
        "Python",
        "deque_grid.py",
        "flawed/deque_grid.py",
        "\"$PYTHON\" deque_grid.py",
    ],
    ["Java", "Main.java", "flawed/Main.java", "java Main"],
    [
        "JavaScript",
        "time_stamps.js",
        "flawed/time_stamps.js",
        "node time_stamps.js",
    ],
];

pub fn run(scratch: &Path) {
    let python = prepare(scratch);
    let seconds =
        |words: &str, status| timed(snakediff(scratch, words).env("PYTHON", &python), status).1;
    println!("| Measure | Measured | Baseline | Ratio |\n| --- | --- | --- | --- |");
    for [language, right, flawed, command] in LANGUAGES {
        let (right, flawed) = (
            format!("test {right} --cases 10000 --no-sanitize --seed 1"),
            format!("test {flawed} --seed 1 --fix-time 0s"),
        );
        let _fill_the_cache = (seconds(&right, 0), seconds(&flawed, 1));
        let [baseline, right, flawed] = medians(|| {
            let baseline = loop_rate(scratch, &python, command);
            [baseline, 10_000.0 / seconds(&right, 0), seconds(&flawed, 1)]
        });
        let ratio = right / baseline;
        println!(
            "| `test`, right {language} | {right:.0} cases/s | {baseline:.1} cases/s | {ratio:.0} |"
        );
        println!("| `test`, flawed {language} | {flawed:.2} s | | |");
    }

    let check =
        |jobs: &str| 500_000.0 / seconds(&format!("check --cases 500000 --seed 1{jobs}"), 0);
    // What the machine allows: two processes that share nothing.
    let apart = || {
        std::thread::scope(|scope| {
            [(); 2]
                .map(|()| scope.spawn(|| check(" -j 1")))
                .map(|run| run.join().expect("a run"))
                .iter()
                .sum()
        })
    };
    let [baseline, all, one, two, apart] = medians(|| {
        [
            loop_rate(scratch, &python, LANGUAGES[0][3]),
            check(""),
            check(" -j 1"),
            check(" -j 2"),
            apart(),
        ]
    });
    println!(
        "| `check` | {all:.0} cases/s | {baseline:.1} cases/s (C++) | {:.0} |",
        all / baseline
    );
    println!(
        "| `check`, 2 jobs against 1 | {two:.0} cases/s | {one:.0} cases/s | {:.2} |",
        two / one
    );
    println!(
        "| Two separate 1-job processes | {apart:.0} cases/s | {one:.0} cases/s | {:.2} |",
        apart / one
    );
    for (name, command, cases) in [
        ("check", "check", 100_000),
        ("test", "test tail_replay.cpp --no-sanitize", 5_000),
    ] {
        let [few, many] = medians(|| {
            [cases, 10 * cases]
                .map(|cases| peak(scratch, &format!("{command} --seed 1 --cases {cases}")))
        });
        println!(
            "| Peak memory of `{name}`, 10 × the cases | {many:.1} MiB | {few:.1} MiB | {:.2} |",
            many / few
        );
    }

    println!("\n| Part of `check` | ns a game second |\n| --- | --- |");
    for (part, nanoseconds) in crate::profile::parts(100_000) {
        println!("| {part} | {nanoseconds:.1} |");
    }
    println!();
}

/// The measures take turns, so that a busy spell on the machine hits them alike.
fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds = [(); ROUNDS].map(|()| round());
    std::array::from_fn(|measure| median(rounds.map(|round| round[measure])))
}

/// Lays out the programs, and returns the real interpreter behind any shim.
fn prepare(scratch: &Path) -> String {
    fs::create_dir(scratch.join("flawed")).expect("a folder");
    for file in [
        "tail_replay.cpp",
        "deque_grid.py",
        "Main.java",
        "time_stamps.js",
        "flawed/tail_replay.cpp",
        "flawed/Main.java",
    ] {
        fs::copy(repository("reference").join(file), scratch.join(file))
            .expect("a reference program");
    }
    let flawed = include_str!("../../reference/deque_grid.py").replacen(
        "occupied[row][column] = True",
        "",
        1,
    );
    fs::write(scratch.join("flawed/deque_grid.py"), flawed).expect("a file");
    let flawed =
        include_str!("../../reference/time_stamps.js").replacen("visitedAt[1][1] = 0;", "", 1);
    fs::write(scratch.join("flawed/time_stamps.js"), flawed).expect("a file");
    fs::write(scratch.join("generator.py"), include_str!("generator.py")).expect("a file");
    let script = "g++ -O2 tail_replay.cpp -o reference && javac Main.java && \"${PYTHON:-python3}\" -c 'import sys; print(sys.executable)'";
    timed(
        Command::new("sh").args(["-c", script]).current_dir(scratch),
        0,
    )
    .0
    .trim()
    .to_owned()
}

fn loop_rate(scratch: &Path, python: &str, solution: &str) -> f64 {
    let script = format!(
        "for i in $(seq {LOOP_CASES}); do \"$PYTHON\" generator.py $i > in; {solution} < in > out; ./reference < in > ans; diff out ans; done"
    );
    f64::from(LOOP_CASES)
        / timed(
            Command::new("sh")
                .args(["-ec", &script])
                .env("PYTHON", python)
                .current_dir(scratch),
            0,
        )
        .1
}

/// The harness's own high-water mark in MiB, as last seen before it exits.
fn peak(scratch: &Path, words: &str) -> f64 {
    let mut child = snakediff(scratch, words)
        .stdout(std::process::Stdio::null())
        .spawn()
        .expect("snakediff starts");
    let mut kibibytes = f64::NAN;
    while child.try_wait().expect("snakediff runs").is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse()
                .ok()
        });
        kibibytes = mark.unwrap_or(kibibytes);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(child.wait().is_ok_and(|status| status.success()), "{words}");
    kibibytes / 1024.0
}
