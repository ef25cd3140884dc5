//! The bodies of the fuzz targets, here so that `cargo test` and `repro` run them too.

mod crash;
mod input;
mod reader;
mod shrinker;
mod target;

pub use crash::CHECKOUT_COMMAND;
pub use input::Input;
pub(crate) use reader::check_reader;
pub use target::Target;
pub(crate) use target::planted_mistake;

use super::case::Case;
use super::oracle::{Checks, CrossCheck};
use super::subject::Subject;

/// Runs before the first input, while the process can still exit without leaving an artifact.
pub fn init(target: Target) {
    if let Err(error) = target.subject() {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
    input::set_target(target);
}

/// The engines in lock step, under the referee.
pub fn differential(input: &Input) {
    must_pass(Target::Differential, input);
}

/// The relations that need no second implementation.
pub fn metamorphic(input: &Input) {
    must_pass(Target::Metamorphic, input);
}

/// What the shrinker returns is valid, no larger, and still failing.
pub fn shrink(input: &Input) {
    must_pass(Target::Shrink, input);
}

/// The canary: it must crash, or the harness could not find a real fault either.
pub fn planted(input: &Input) {
    must_pass(Target::Planted, input);
}

/// The reader never panics, drops no case, and reads back what a case prints.
pub fn parse(bytes: &[u8]) {
    if let Err(problem) = check_reader(bytes) {
        crash::raise(&[problem, crash::replay_line(Target::Parse, bytes)]);
    }
}

/// What the engines do wrong on `case`, under the referee and the relations.
pub fn engines_fault(case: &Case) -> Option<String> {
    CrossCheck::new(Checks::All).judge(case).map(|failure| crash::reason(&failure))
}

fn must_pass(target: Target, input: &Input) {
    if let Some(lines) = crash::account(target, &input.case, &input.bytes) {
        crash::raise(&lines);
    }
}
