//! The bodies of the fuzz targets, here so that `cargo test` and `repro` run them too.

mod files;
mod input;
mod shrinker;

pub(crate) use files::{Target, is_fuzzer_file};
pub use input::Input;
pub(crate) use shrinker::ShrinkerCheck;

use crate::case;
use crate::mistakes::{self, Mistake, Planted};
use crate::oracle::{Checks, CrossCheck};
use crate::subject::Subject;

/// The engines in lock step, under the referee.
pub fn differential(input: &Input) {
    must_pass(&mut CrossCheck::new(Checks::LockStep), input, "--target differential");
}

/// The relations that need no second implementation.
pub fn metamorphic(input: &Input) {
    must_pass(&mut CrossCheck::new(Checks::Relations), input, "--target metamorphic");
}

/// What the shrinker returns is valid, no larger, and still failing.
pub fn shrink(input: &Input) {
    must_pass(&mut ShrinkerCheck::default(), input, "--target shrink");
}

/// The canary: it must crash, or the harness could not find a real fault either.
pub fn planted(input: &Input) {
    let mistake = planted_mistake().unwrap_or_else(|error| {
        // Not a panic, which the fuzzer would take for a finding.
        eprintln!("error: {error}");
        std::process::exit(2);
    });
    must_pass(&mut Planted::new(mistake.fault), input, &format!("--mistake {}", mistake.name));
}

/// The reader never panics, and what it accepts prints and reads back the same.
pub fn parse(bytes: &[u8]) {
    if let Err(problem) = check_reader(bytes) {
        panic!("{problem}\nReplay: snakediff repro --target parse {}", files::artifact_path(bytes));
    }
}

/// Both checks of the engines, for the random tests.
pub fn engines_pass(case: &case::Case) -> bool {
    CrossCheck::new(Checks::All).judge(case).is_none()
}

pub(crate) fn check_reader(bytes: &[u8]) -> Result<(), String> {
    let entries = case::read(bytes).unwrap_or_default();
    for entry in &entries {
        let printed = entry.case.to_string();
        if case::validate(printed.as_bytes()).as_ref() != Ok(&entry.case) {
            return Err(format!("this case does not read back the same:\n{printed}"));
        }
    }
    match case::validate(bytes) {
        Ok(case) if case.to_string().as_bytes() != bytes => {
            Err("validate accepts what the judge's format is not".into())
        }
        _ => Ok(()),
    }
}

pub(crate) fn planted_mistake() -> Result<&'static Mistake, String> {
    let name = std::env::var_os("SNAKEDIFF_MISTAKE")
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "start-cell-free".into());
    let name = name.to_string_lossy();
    mistakes::named(&name)
        .ok_or_else(|| format!("SNAKEDIFF_MISTAKE is {name:?}, which `snakediff mistakes` does not list"))
}

fn must_pass(subject: &mut dyn Subject, input: &Input, flags: &str) {
    let case = &input.case;
    let Some(failure) = subject.judge(case) else { return };
    let second = failure.second.map(|second| format!("second {second}: ")).unwrap_or_default();
    panic!(
        "{} on this case:\n{case}expected {}, actual {:?}\n{second}{}\n\nReplay: snakediff repro {flags} {}\n",
        failure.verdict,
        failure.expected,
        failure.actual,
        failure.detail.unwrap_or_default(),
        files::artifact_path(&input.bytes),
    );
}
