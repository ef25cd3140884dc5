//! What has to be known about a language. `languages.rs` has the table.

use super::limits::Limits;
use super::prepare::PreparedSource;
use super::toolchain::Tool;
use crate::words::SourceNote;

/// Pieces of a command, each split as a shell would split it.
///
/// `{source}` is the source file, `{build}` the folder that holds it, `{entry}` the class to start,
/// `{megabytes}` the memory limit, `{exe}` the ending of a program's name, and `{:}` what
/// separates the paths of a list.
pub type CommandParts = &'static [&'static str];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The judge's allowance.
    pub limits: Limits,
    pub compiler: Tool,
    /// Leaves what it makes in `out/`.
    pub build: CommandParts,
    /// Added to `build`, given what the tools say of themselves, to make them act as the judge's do.
    pub like_the_judge: fn(&str) -> &'static str,
    /// Likewise, for the judge's kind of run, unless the linker refuses it. Off Linux it fixes the size of the stack.
    pub linking: fn(&str) -> &'static str,
    /// Whether it is built again for the sanitizers and valgrind.
    pub is_c_like: bool,
    /// What runs the result, unless it runs by itself.
    pub runtime: Option<Tool>,
    pub run: CommandParts,
    pub worker: Option<Helper>,
    /// The worker that runs candidate fixes. C and C++ use their own.
    pub trial: Option<Helper>,
    /// Adapts the copy of the source to the language's own rules.
    pub adapt: fn(&mut PreparedSource),
    /// What else the source may be written in, if it does not compile.
    pub fallbacks: &'static [Fallback],
    pub empty_program: &'static str,
}

/// A program of ours that runs the solution inside it.
#[derive(Clone, Copy)]
pub struct Helper {
    /// Each file's name and text.
    pub files: &'static [(&'static str, &'static str)],
    /// Compiles those files into `helper/`.
    pub build: Option<(Tool, CommandParts)>,
    pub run: CommandParts,
}

pub struct Fallback {
    pub language: &'static Language,
    /// Whether it is worth a try, given the source and the compiler's complaint.
    pub applies: fn(&PreparedSource, &str) -> bool,
    pub note: Option<&'static SourceNote>,
}
