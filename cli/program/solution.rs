//! From what the user names, a file or a command, to a program that is ready to run.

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

#[derive(Clone, Debug)]
pub enum Solution {
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Solution {
    /// Itself or, for a document with several versions of the solution, each of those.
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
        // Go, Cargo, .NET, Zig and others all build their program first when they are told to `run`.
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
    /// As if the user's file held `bytes`, and with the files replaced that are replaced here. Nothing of it runs yet.
    pub fn of_edited_file(
        &self,
        bytes: Vec<u8>,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        let path = &self.prepared.origin;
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

/// Some tools take a whole command as one word, such as "python3 my.py".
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
