//! What a fuzz target says when it fails: the reason, and the commands that take it further.

use super::Target;
use crate::harness::case::Case;
use crate::harness::subject::Failure;

/// Runs the tool as the checkout now has it. An installed one would hold the engines of its day.
pub const CHECKOUT_COMMAND: &str = "cargo run -q -p snakediff --";

/// The lines of the crash, if `case` fails `target`.
pub fn account(target: Target, case: &Case, bytes: &[u8]) -> Option<Vec<String>> {
    let failure = target.subject().unwrap_or_else(|error| panic!("{error}")).judge(case)?;
    let mut shrink = command("shrink", target, bytes);
    if target != Target::Planted {
        shrink += &format!(" --out {}", quoted(concat!(env!("CARGO_MANIFEST_DIR"), "/reference/cases")));
    }
    Some(vec![reason(&failure), replay_line(target, bytes), format!("Shrink: {shrink}")])
}

pub fn reason(failure: &Failure) -> String {
    let second = failure.second.map(|second| format!(" in second {second}")).unwrap_or_default();
    let answers = || format!("expected {}, actual {:?}", failure.expected, failure.actual);
    format!("{}{second}: {}", failure.verdict, failure.detail.clone().unwrap_or_else(answers))
}

pub fn replay_line(target: Target, bytes: &[u8]) -> String {
    format!("Replay: {}", command("repro", target, bytes))
}

/// Unwinds without the panic hook, whose backtrace would only bury the reason.
pub fn raise(lines: &[String]) -> ! {
    eprintln!("\n{}\n", lines.join("\n"));
    std::panic::resume_unwind(Box::new(()))
}

fn command(name: &str, target: Target, bytes: &[u8]) -> String {
    format!("{CHECKOUT_COMMAND} {name} --bytes {} {}", target.flags(), quoted(&artifact_path(bytes)))
}

/// The file that this fuzzer was given to run, or else the one it is about to write.
fn artifact_path(bytes: &[u8]) -> String {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let flag = |name: &str| arguments.iter().rev().find_map(|word| word.strip_prefix(name));
    let given = arguments.iter().find(|word| std::fs::read(word).is_ok_and(|content| content == bytes));
    given.map(String::as_str).or(flag("-exact_artifact_path=")).map_or_else(
        || {
            let prefix = flag("-artifact_prefix=").unwrap_or_default();
            format!("{prefix}crash-{}", sha1_smol::Sha1::from(bytes).digest())
        },
        str::to_owned,
    )
}

fn quoted(path: &str) -> String {
    shlex::try_quote(path).map_or_else(|_| path.into(), Into::into)
}
