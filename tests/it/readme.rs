//! The READMEs show what the command prints.

use std::fs::read_to_string;

use regex_lite::Regex;

use crate::toolchains::available;
use crate::user::{User, repository};

#[test]
fn the_readmes_example_is_true() {
    assert_example_is_true("README.md", "C");
}

#[test]
#[ignore = "slow"]
fn the_korean_readmes_example_is_true() {
    assert_example_is_true("README.ko.md", "ko_KR.UTF-8");
}

fn assert_example_is_true(readme: &str, locale: &'static str) {
    const FLAWED: &str = "reference/flawed/Main.java";
    if !available(FLAWED) {
        return;
    }
    // How many cases a fix is tested on depends on the machine's speed.
    let count = Regex::new(r"(all|케이스) [\d,]+").unwrap();
    let steady = |text: &str| {
        count
            .replace(text, "$1")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let text = read_to_string(repository(readme)).unwrap();
    let example = text
        .split("```console\n$ snakediff ")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let (line, shown) = example.split_once('\n').unwrap();
    let mut user = User::new();
    user.locale = locale;
    user.write(FLAWED, read_to_string(repository(FLAWED)).unwrap());
    let printed = user
        .run(&format!("{line} --fix-time 5m --shrink-time 5m"))
        .exits(1)
        .portable_stdout();
    // A line with `…` stands for the lines that the README leaves out.
    let pattern: Vec<String> = steady(shown).split('…').map(regex_lite::escape).collect();
    assert!(
        Regex::new(&format!("^{}$", pattern.join(".*")))
            .unwrap()
            .is_match(&steady(&printed)),
        "{printed}"
    );
}
