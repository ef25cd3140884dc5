//! From what the user names, a file or a command, to a program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::build::{Build, Flavour};
use super::in_source::{draft_of_source, unknown_language};
use super::languages::{MOST_GENEROUS, language_of};
use super::limits::Options;
use super::prepare::read_source;
use super::runnable::Program;
use super::trouble::Trouble;
use super::{in_document, toolchain};
use crate::document::{self, Version};
use crate::process::Launch;
use crate::text::pattern;
use crate::words::{Message, Reading, Untestable, system_error};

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
        let labelled = |version: &Version| {
            let mut name = path.clone().into_os_string();
            name.push(format!("#{}", version.label));
            Self::File(name.into())
        };
        versions.iter().map(labelled).collect()
    }
}

impl Program {
    pub fn prepare(solution: &Solution, options: Options) -> Result<Self, Trouble> {
        let (path, label) = match solution {
            Solution::File(path) => document::split_label(path),
            Solution::Command(words) => return Self::of_command(&split_if_quoted(words)?, options),
        };
        let path = &path;
        let unreadable = |error| {
            Trouble::not_run(Reading::Cannot(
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
        let (language, draft) = draft_of_source(path, bytes, options)?;
        Self::of_draft(language, draft, options)
    }

    fn of_command(words: &[OsString], options: Options) -> Result<Self, Trouble> {
        let name = words.first().cloned().unwrap_or_default();
        let missing = || Trouble::not_run(Untestable::NoSuchCommand(name.clone().into()));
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
    pub fn of_edited_file(&self, bytes: Vec<u8>, options: Options) -> Result<Self, Trouble> {
        let path = &self.draft.origin;
        let (language, draft) = match self.draft.choice {
            Some(choice) => in_document::draft(
                path,
                &bytes,
                &in_document::versions(path, &bytes)?,
                choice,
                options,
            )?,
            None => draft_of_source(path, bytes, options)?,
        };
        let as_saved = Self::new(language, draft, Flavour::AsTheJudge, options)?;
        match self
            .draft
            .redirection
            .and_then(|redirection| as_saved.draft.redirected(redirection))
        {
            Some(draft) => Self::new(as_saved.language, draft, Flavour::AsTheJudge, options),
            None => Ok(as_saved),
        }
    }
}

/// Some tools take a whole command as one word, such as "python3 my.py".
fn split_if_quoted(words: &[OsString]) -> Result<Vec<OsString>, Trouble> {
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
        None => Err(Trouble::not_run(Untestable::NeedsShell(line.into()))),
    }
}
