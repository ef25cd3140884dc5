//! The READMEs and the walk-through show what the command really prints.

use std::fs::read_to_string;

use regex_lite::Regex;

use crate::toolchains::available;
use crate::user::{User, edited, faulty, repository};

#[test]
fn the_readmes_example_is_true() {
    assert_example_is_true("README.md", "C");
}

#[test]
#[ignore = "slow"]
fn the_korean_readmes_example_is_true() {
    assert_example_is_true("README.ko.md", "ko_KR.UTF-8");
}

#[test]
#[ignore = "slow"]
fn the_walk_through_is_true() {
    if !available("my.py") {
        return;
    }
    let mut user = User::new();
    user.waits_for_fixes = true;
    user.write("my.py", faulty("solver/three_faults.py"));
    let page = read_to_string(repository("docs/testing-a-solution.md")).unwrap();
    let mut statuses = [1, 0, 1, 1, 0, 0].into_iter();
    for block in page.split("```") {
        if let Some(example) = block.strip_prefix("console\n$ snakediff ") {
            assert_prints(&user, example, "", statuses.next().unwrap());
        } else if let Some(diff) = block.strip_prefix("diff\n") {
            let without = |sign| -> String {
                let lines = diff.split_inclusive('\n');
                let kept = lines.filter(|line| !line.starts_with(sign));
                kept.map(|line| &line[1..]).collect()
            };
            let source = edited(&user.read("my.py"), &without('+'), &without('-'));
            user.write("my.py", source);
        }
    }
    assert_eq!(statuses.next(), None);
}

fn assert_example_is_true(readme: &str, locale: &'static str) {
    const FLAWED: &str = "reference/flawed/Main.java";
    if !available(FLAWED) {
        return;
    }
    let text = read_to_string(repository(readme)).unwrap();
    let mut blocks = text.split("```");
    let example = blocks.find_map(|block| block.strip_prefix("console\n$ snakediff "));
    let mut user = User::new();
    user.locale = locale;
    user.write(FLAWED, read_to_string(repository(FLAWED)).unwrap());
    assert_prints(&user, example.unwrap(), "--fix-time 5m --shrink-time 5m", 1);
}

/// Runs the first line of `example` with `flags`. The other lines must be what it prints, where `…` stands for any text.
fn assert_prints(user: &User, example: &str, flags: &str, status: i32) {
    // How many cases a fix is tested on depends on the machine's speed.
    let count = Regex::new(r"(all|seen in|케이스) [\d,]+").unwrap();
    let steady = |text: &str| {
        count
            .replace(text, "$1")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (line, shown) = example.split_once('\n').unwrap();
    let printed = user
        .run(&format!("{line} {flags}"))
        .exits(status)
        .portable_stdout();
    let pattern: Vec<String> = steady(shown).split('…').map(regex_lite::escape).collect();
    assert!(
        Regex::new(&format!("^{}$", pattern.join(".*")))
            .unwrap()
            .is_match(&steady(&printed)),
        "{printed}"
    );
}
