//! From what the user names, a file or a command, to a program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use snakediff::internal::Obstacle;

use super::build::{Build, Flavour};
use super::language::Language;
use super::languages::{LANGUAGES, MOST_GENEROUS, PYPY, language_of};
use super::limits::Options;
use super::prepare::{Draft, Redirection, read_source, text_of};
use super::runnable::Program;
use super::trouble::Trouble;
use super::{control, toolchain};
use crate::document::{self, Extract};
use crate::process::Launch;
use crate::text::pattern;
use crate::words::{Message, Reading, SourceNote, Untestable, system_error};

#[derive(Clone, Debug)]
pub enum Solution {
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Program {
    pub fn prepare(solution: &Solution, options: Options) -> Result<Self, Trouble> {
        let path = match solution {
            Solution::File(path) => path,
            Solution::Command(words) => return Self::of_command(&split_if_quoted(words)?, options),
        };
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
        Self::of_bytes(path, read_source(path).map_err(unreadable)?, options)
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

    fn of_bytes(path: &Path, bytes: Vec<u8>, options: Options) -> Result<Self, Trouble> {
        let (language, draft) = draft_of(path, bytes, options)?;
        let prepared = Self::from_draft(language, draft, options);
        match &prepared {
            Ok(program) if !program.probe.succeeded() => {
                control::tools_work(language, Flavour::AsTheJudge, options)?
            }
            Err(Trouble::Compile { .. }) => {
                control::tools_work(language, Flavour::Uncached, options)?
            }
            _ => {}
        }
        prepared
    }

    fn from_draft(
        language: &'static Language,
        draft: Draft,
        options: Options,
    ) -> Result<Self, Trouble> {
        let as_saved = Self::of_build(
            Build::new(language, draft, Flavour::AsTheJudge, options)?,
            options,
        )?;
        let Some(build) = as_saved
            .build
            .as_ref()
            .filter(|_| !as_saved.answers(&as_saved.probe))
        else {
            return Ok(as_saved);
        };
        // Only a run shows whether it needs a file: the line may be for the author's machine alone.
        let redirection = Redirection {
            is_silent: as_saved.probe.stdout.total() == 0,
        };
        let redirected = build.draft.redirected(redirection).and_then(|draft| {
            Self::of_build(
                Build::new(build.language, draft, Flavour::AsTheJudge, options).ok()?,
                options,
            )
            .ok()
        });
        Ok(redirected
            .filter(|other| other.behaviour(&other.probe) != as_saved.behaviour(&as_saved.probe))
            .unwrap_or(as_saved))
    }
}

impl Build {
    /// As if the user's file held `bytes`, and with the files replaced that are replaced here. Nothing of it runs yet.
    pub fn of_edited_file(&self, bytes: Vec<u8>, options: Options) -> Result<Self, Trouble> {
        let (language, draft) = draft_of(&self.draft.origin, bytes, options)?;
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

fn draft_of(
    path: &Path,
    bytes: Vec<u8>,
    options: Options,
) -> Result<(&'static Language, Draft), Trouble> {
    let extract = document::is_document(path)
        .then(|| solution_in(path, &bytes))
        .transpose()?;
    let named = extract.as_ref().map_or(path.into(), |extract| {
        path.with_extension(extract.extension)
    });
    let language = language_of(&named).ok_or_else(|| unknown_language(path, false))?;
    let language = if options.pypy && language.extensions == PYPY.extensions {
        &PYPY
    } else {
        language
    };
    let code = extract
        .as_ref()
        .map_or_else(|| text_of(&bytes), |extract| extract.text.clone());
    let mut draft = Draft::new(path, language.extensions[0], code, language.adapt);
    draft
        .notes
        .splice(..0, extract.map(|extract| what_was_taken(path, &extract)));
    draft.bytes = bytes;
    Ok((language, draft))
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

fn solution_in(document: &Path, bytes: &[u8]) -> Result<Extract, Trouble> {
    match document::extract(document, &text_of(bytes)) {
        Ok(Some(extract)) => Ok(extract),
        Ok(None) => Err(Trouble::not_run(Untestable::NoSolutionInside(
            document.into(),
        ))),
        Err(error) => Err(Trouble::not_run(Untestable::BrokenNotebook(
            document.into(),
            error.line(),
            error.column(),
        ))),
    }
}

fn what_was_taken(document: &Path, extract: &Extract) -> Message {
    let [chosen, rivals] = [&extract.chosen, &extract.rivals].map(|numbers| {
        numbers
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    });
    let (taken, left) = match document::is_notebook(document) {
        true => (
            SourceNote::CellsTested(chosen),
            SourceNote::CellsLeft(rivals),
        ),
        false => (
            SourceNote::BlocksTested(chosen),
            SourceNote::BlocksLeft(rivals),
        ),
    };
    if extract.rivals.is_empty() {
        taken.into()
    } else {
        Message::joined(" ", [taken, left])
    }
}

fn unknown_language(path: &Path, is_folder: bool) -> Trouble {
    let cause = if is_folder {
        Untestable::NoSourceInFolder
    } else {
        Untestable::NotNamedAsSource
    };
    let known: Vec<_> = LANGUAGES
        .iter()
        .map(|language| format!("{} (.{})", language.name, language.extensions[0]))
        .collect();
    Trouble::NotRun(
        Obstacle::new(cause(path.into())).above(Untestable::KnownLanguages(known.join(", "))),
    )
}
