//! The types that describe how to build and run a language. `languages` has the table, and `build` acts on it.

use super::limits::Limits;
use super::prepare::PreparedSource;
use super::toolchain::Tool;
use crate::words::SourceNote;

/// Pieces of a command line, each of which is split into words as a shell would split it.
///
/// The words may hold placeholders: `{source}` is the source file, `{build}` the folder that holds it, `{entry}` the
/// class to start, `{megabytes}` the memory limit, `{exe}` the suffix of an executable, and `{:}` the separator in a
/// list of paths.
pub type CommandParts = &'static [&'static str];

/// How to build and run the solutions of one language.
pub struct Language {
    pub name: &'static str,
    /// The file extensions, in lower case. The copy of the source gets the first.
    pub extensions: &'static [&'static str],
    /// The judge's limits for this language.
    pub limits: Limits,
    pub compiler: Tool,
    /// The compiler's arguments. Any output goes to `out/`.
    pub build: CommandParts,
    /// Given the tools' version text, returns the flags to add to `build` so that they act as the judge's tools do.
    pub compatibility_flags: fn(&str) -> &'static str,
    /// Given the tools' version text, returns the linker flags for a build like the judge's. They are dropped if the
    /// linker refuses them. On systems other than Linux they set the size of the stack.
    pub linking: fn(&str) -> &'static str,
    /// Set for C and C++, which are built again for the sanitizers and valgrind.
    pub is_c_like: bool,
    /// The interpreter or virtual machine. `None` for a native executable.
    pub runtime: Option<Tool>,
    /// The runtime's arguments, or the whole command if there is no runtime.
    pub run: CommandParts,
    /// The warm worker, if the language has one on this system.
    pub worker: Option<Helper>,
    /// The worker that runs candidate fixes. C and C++ have none, and use `worker` for that too.
    pub trial: Option<Helper>,
    /// Adapts the copy of the source to the language's own rules.
    pub adapt: fn(&mut PreparedSource),
    /// The languages or standards to try, in order, if the source does not compile.
    pub fallbacks: &'static [Fallback],
    /// A program that does nothing, for checking that the tools work.
    pub empty_program: &'static str,
}

/// A program from `helpers/` that runs the solution inside its own process, or in a fork of it.
#[derive(Clone, Copy)]
pub struct Helper {
    /// Each file's name and text.
    pub files: &'static [(&'static str, &'static str)],
    /// The compiler and arguments that compile `files` into `helper/`. `None` if they need no build of their own.
    pub build: Option<(Tool, CommandParts)>,
    /// Used in place of the language's `run`, to start the helper.
    pub run: CommandParts,
}

/// Another language or standard in which to try a source that does not compile.
pub struct Fallback {
    pub language: &'static Language,
    /// Whether the fallback is worth trying, given the source and the compiler's complaint.
    pub applies: fn(&PreparedSource, &str) -> bool,
    /// The note for the user if the fallback is used.
    pub note: Option<&'static SourceNote>,
}
