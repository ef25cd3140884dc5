//! The entry point of this module: [`Program::prepare`] turns the file or command that the user names into a program
//! that is ready to run. Source files go on to `in_source`, and notebooks and posts to `in_document`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::build::{Build, BuildKind};
use super::error::PrepareError;
use super::in_source::{prepare_file, unknown_language};
use super::languages::{MOST_GENEROUS, language_of};
use super::limits::RunOptions;
use super::prepare::read_source;
use super::runnable::Program;
use super::{in_document, toolchain};
use crate::document::{self, DocumentVersion};
use crate::process::Launch;
use crate::text::pattern;
use crate::words::{Message, ReadNote, Untestable, system_error};

/// What the user asks to have tested.
#[derive(Clone, Debug)]
pub enum Solution {
    /// A source file or a document. A document's path may end in the label of a version, as in `post.md#lines=6-34`.
    File(PathBuf),
    /// A command line, which is run in the current folder.
    Command(Vec<OsString>),
}

impl Solution {
    /// Splits a document with several versions into one solution for each. Any other solution is returned alone.
    pub fn versions(self) -> Vec<Self> {
        let Self::File(path) = &self else {
            return vec![self];
        };
        let bytes = document::is_document(path)
            .then(|| read_source(path).ok())
            .flatten();
        let versions = bytes
            .and_then(|bytes| in_document::versions(path, &bytes).ok())
            .unwrap_or_default();
        if versions.len() < 2 {
            return vec![self];
        }
        let labelled = |version: &DocumentVersion| {
            let mut name = path.clone().into_os_string();
            name.push(format!("#{}", version.label));
            Self::File(name.into())
        };
        versions.iter().map(labelled).collect()
    }
}

impl Program {
    /// Reads and builds `solution`, or finds its command, and runs the probe.
    pub fn prepare(solution: &Solution, options: RunOptions) -> Result<Self, PrepareError> {
        let (path, label) = match solution {
            Solution::File(path) => document::split_label(path),
            Solution::Command(words) => return Self::of_command(&split_if_quoted(words)?, options),
        };
        let path = &path;
        let unreadable = |error| {
            PrepareError::not_run(ReadNote::Cannot(
                Message::quoting(path.display()),
                system_error(&error),
            ))
        };
        let is_folder = path.metadata().map_err(unreadable)?.is_dir();
        if is_folder || language_of(path).is_none() && !document::is_document(path) {
            return Err(unknown_language(path, is_folder));
        }
        let bytes = read_source(path).map_err(unreadable)?;
        if document::is_document(path) {
            return in_document::program(path, &bytes, label.as_deref(), options);
        }
        let (language, prepared) = prepare_file(path, bytes, options)?;
        Self::of_prepared(language, prepared, options)
    }

    fn of_command(words: &[OsString], options: RunOptions) -> Result<Self, PrepareError> {
        let name = words.first().cloned().unwrap_or_default();
        let missing = || PrepareError::not_run(Untestable::NoSuchCommand(name.clone().into()));
        let path = toolchain::locate(&name).ok_or_else(missing)?;
        // The `run` subcommand of Go, Cargo, .NET, Zig and others builds the program first.
        let may_compile = words
            .iter()
            .any(|word| pattern!(r"(^|\s)run(\s|$)").is_match(&word.to_string_lossy()));
        let (limits, words) = (
            options.limits(MOST_GENEROUS),
            [&[path.into()], &words[1..]].concat(),
        );
        let launch = Launch {
            stack: Some(limits.stack()),
            ..Launch::new(words, Path::new("."))
        };
        Self::probed(None, launch, limits, may_compile)
    }
}

impl Build {
    /// Builds the user's file as if it held `bytes`, with the same choice of script and the same redirection as this
    /// build. The result is not run.
    pub fn of_edited_file(
        &self,
        bytes: Vec<u8>,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        let path = &self.prepared.user_path;
        let (language, prepared) = match self.prepared.choice {
            Some(choice) => in_document::prepare_script(
                path,
                &bytes,
                &in_document::versions(path, &bytes)?,
                choice,
                options,
            )?,
            None => prepare_file(path, bytes, options)?,
        };
        let as_saved = Self::new(language, prepared, BuildKind::AsTheJudge, options)?;
        match self
            .prepared
            .redirection
            .and_then(|redirection| as_saved.prepared.redirected(redirection))
        {
            Some(prepared) => {
                Self::new(as_saved.language, prepared, BuildKind::AsTheJudge, options)
            }
            None => Ok(as_saved),
        }
    }
}

/// Splits a command that was given as one word, such as `"python3 my.py"`, as some other tools expect it. Returns an
/// error if the command needs a shell.
fn split_if_quoted(words: &[OsString]) -> Result<Vec<OsString>, PrepareError> {
    let line = match words {
        [only] if toolchain::locate(only).is_none() => only.to_string_lossy(),
        _ => return Ok(words.into()),
    };
    let split = shlex::split(&if cfg!(windows) {
        line.replace('\\', "/")
    } else {
        line.to_string()
    });
    match split.filter(|_| !pattern!(r"[|&;<>$`]").is_match(&line)) {
        Some(words) => Ok(words.into_iter().map(Into::into).collect()),
        None => Err(PrepareError::not_run(Untestable::NeedsShell(line.into()))),
    }
}
