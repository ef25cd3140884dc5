//! Makes a program from source code, which is a whole file or a script from a document. It finds the language, builds
//! the code and runs the probe, with stand-ins if the code needs files. `solution` and `in_document` call it.

use std::path::Path;

use super::build::{Build, BuildKind};
use super::control;
use super::error::Obstacle;
use super::error::PrepareError;
use super::language::Language;
use super::languages::{LANGUAGES, PYPY, language_of};
use super::limits::RunOptions;
use super::prepare::{PreparedSource, Redirection, text_of};
use super::read_source;
use super::runnable::Program;
use crate::process::command_line;
use crate::words::Untestable;

impl Program {
    /// Builds and probes `prepared`. If either step fails and an empty program fails too, the error blames the tools.
    pub(super) fn of_prepared(
        language: &'static Language,
        prepared: PreparedSource,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        let program = Self::build_and_probe(language, prepared, options);
        match &program {
            Ok(ready) if !ready.probe.succeeded() => {
                control::tools_work(language, BuildKind::AsTheJudge, options)?
            }
            Err(PrepareError::Compile { .. }) => {
                control::tools_work(language, BuildKind::Uncached, options)?
            }
            _ => {}
        }
        program
    }

    /// Builds the source as it was saved. If that fails the probe, builds it again with stand-ins for the files that it
    /// names, and keeps the second build if it behaves differently.
    fn build_and_probe(
        language: &'static Language,
        prepared: PreparedSource,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        let as_saved = Self::of_build(
            Build::new(language, prepared, BuildKind::AsTheJudge, options)?,
            options,
        )?;
        let Some(build) = as_saved
            .build
            .as_ref()
            .filter(|_| !as_saved.answers_probe(&as_saved.probe))
        else {
            return Ok(as_saved);
        };
        // Only a run shows whether the program needs a file: it may open one only on the author's machine.
        let with_stand_ins = |is_silent| {
            let prepared = build.prepared.redirected(Redirection { is_silent })?;
            let build =
                Build::new(build.language, prepared, BuildKind::AsTheJudge, options).ok()?;
            Self::of_build(build, options).ok()
        };
        let mut redirected = with_stand_ins(false);
        // A file is treated as the output only if the program prints nothing even when it has its input.
        if redirected
            .as_ref()
            .unwrap_or(&as_saved)
            .probe
            .stdout
            .total()
            == 0
        {
            redirected = with_stand_ins(true);
        }
        Ok(redirected
            .filter(|other| other.behaviour(&other.probe) != as_saved.behaviour(&as_saved.probe))
            .unwrap_or(as_saved))
    }
}

/// Prepares the source file at `path`, whose content is `bytes`, and returns it with its language.
pub fn prepare_file(
    path: &Path,
    bytes: Vec<u8>,
    options: RunOptions,
) -> Result<(&'static Language, PreparedSource), PrepareError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let (language, prepared) = prepare_code(path, &extension, text_of(&bytes), options)?;
    Ok((language, PreparedSource { bytes, ..prepared }))
}

/// Prepares `code`, and returns it with its language, which `extension` selects. `path` is the file that it came from.
pub fn prepare_code(
    path: &Path,
    extension: &str,
    code: String,
    options: RunOptions,
) -> Result<(&'static Language, PreparedSource), PrepareError> {
    let language = language_of(&path.with_extension(extension))
        .ok_or_else(|| unknown_language(path, false))?;
    let language = if options.pypy && language.extensions == PYPY.extensions {
        &PYPY
    } else {
        language
    };
    Ok((
        language,
        PreparedSource::new(path, language.extensions[0], code, language.adapt),
    ))
}

/// The error for a path that is not a source file in a known language. A file that holds a case gets its own message.
pub fn unknown_language(path: &Path, is_folder: bool) -> PrepareError {
    let holds_a_case =
        || read_source(path).is_ok_and(|bytes| snakediff::internal::read_cases(&bytes).is_ok());
    if !is_folder && holds_a_case() {
        return PrepareError::not_run(Untestable::IsACase(command_line(&[path.into()])));
    }
    let cause = if is_folder {
        Untestable::NoSourceInFolder
    } else {
        Untestable::NotNamedAsSource
    };
    let known: Vec<_> = LANGUAGES
        .iter()
        .map(|language| format!("{} (.{})", language.name, language.extensions[0]))
        .collect();
    PrepareError::NotRun(
        Obstacle::new(cause(path.into())).followed_by(Untestable::KnownLanguages(known.join(", "))),
    )
}
