//! Makes a program from a notebook or a Markdown post, for `solution`. A document may hold several versions of the
//! solution, and the blocks of one version may fit together in several ways, called scripts. The scripts are run on
//! easy games to choose one.

use std::path::Path;

use super::error::Obstacle;
use super::error::PrepareError;
use super::in_source::prepare_code;
use super::language::Language;
use super::limits::RunOptions;
use super::prepare::{MAX_SOURCE_BYTES, PreparedSource, text_of};
use super::runnable::{PROBE, Program, STRAIGHT_ON};
use crate::document::{self, DocumentVersion, Script};
use crate::words::{Message, SourceNote, Symptom, Untestable};

/// The versions of the solution in a document. Returns an error, never an empty list, if there are none.
pub fn versions(path: &Path, bytes: &[u8]) -> Result<Vec<DocumentVersion>, PrepareError> {
    let text = text_of(bytes);
    match document::versions(path, &text) {
        Ok(versions) if versions.is_empty() => Err(PrepareError::not_run(
            match document::foreign_language(path, &text) {
                Some(language) => Untestable::ForeignCodeInside(path.into(), language),
                None => Untestable::NoSolutionInside(path.into()),
            },
        )),
        Ok(versions) => Ok(versions),
        Err(error) => Err(PrepareError::not_run(Untestable::BrokenNotebook(
            path.into(),
            error.line(),
            error.column(),
        ))),
    }
}

/// Prepares one script of a document. `choice` holds the index of a version and the index of one of its scripts.
pub fn prepare_script(
    path: &Path,
    bytes: &[u8],
    versions: &[DocumentVersion],
    choice: (usize, usize),
    options: RunOptions,
) -> Result<(&'static Language, PreparedSource), PrepareError> {
    let missing = || PrepareError::not_run(Untestable::NoSolutionInside(path.into()));
    let version = versions.get(choice.0).ok_or_else(missing)?;
    let script = version.scripts.get(choice.1).ok_or_else(missing)?;
    if script.text.len() as u64 > MAX_SOURCE_BYTES {
        return Err(PrepareError::not_run(Untestable::TooLarge(
            MAX_SOURCE_BYTES >> 20,
        )));
    }
    let (language, mut prepared) =
        prepare_code(path, version.extension, script.text.clone(), options)?;
    let tested = if document::is_notebook(path) {
        SourceNote::CellsTested
    } else {
        SourceNote::BlocksTested
    };
    prepared.notes.insert(0, tested(blocks(script)).into());
    if script.prints_for_display {
        prepared.notes.push(SourceNote::Display.into());
    }
    if script.prints_last_value {
        prepared.notes.push(SourceNote::LastValue.into());
    }
    Ok((
        language,
        PreparedSource {
            bytes: bytes.into(),
            original: script.written.clone(),
            choice: Some(choice),
            ..prepared
        },
    ))
}

/// The numbers of the script's blocks, as a list for a message.
fn blocks(script: &Script) -> String {
    script
        .blocks
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Makes a program from the version whose label is nearest to `label`, or from the last version if there is no label.
///
/// It takes the first script that prints just the probe's answer. Failing that, it prefers one that has the answer
/// among debug prints, then one that plays the game wrongly, then one that the author wrote as a whole program.
pub fn program(
    path: &Path,
    bytes: &[u8],
    label: Option<&str>,
    options: RunOptions,
) -> Result<Program, PrepareError> {
    let versions = versions(path, bytes)?;
    let version = label.map_or(versions.len() - 1, |label| {
        document::nearest_version(&versions, label)
    });
    let scripts = &versions[version].scripts;
    let mut tried = Vec::new();
    for script in 0..scripts.len() {
        let (language, prepared) =
            prepare_script(path, bytes, &versions, (version, script), options)?;
        match Program::of_prepared(language, prepared, options) {
            Ok(program) if sole_number(&program, PROBE.0).as_deref() == Some(PROBE.1) => {
                return Ok(program);
            }
            Err(error @ PrepareError::NotRun(_)) => return Err(error),
            result => tried.push(result),
        }
    }
    let place = |holds: &dyn Fn(&Program) -> bool| {
        tried
            .iter()
            .position(|result| result.as_ref().is_ok_and(holds))
    };
    let right_among_prints = place(&|program| program.answers_probe(program.probe()));
    // A wrong answer is blamed on the author only if every script that plays gives the same one.
    let answers: Vec<_> = tried
        .iter()
        .map(|result| answer_if_it_plays(result.as_ref().ok()?))
        .collect();
    let agreed = answers.iter().position(Option::is_some).filter(|&first| {
        answers
            .iter()
            .flatten()
            .all(|answer| Some(answer) == answers[first].as_ref())
    });
    let as_written = scripts.iter().position(|script| script.is_as_written);
    match right_among_prints.or(agreed).or(as_written) {
        Some(chosen) => tried.swap_remove(chosen),
        None => Err(none_plays(path, scripts, &tried)),
    }
}

/// What the program prints for `input`, if it exits normally and prints nothing but one whole number.
fn sole_number(program: &Program, input: &str) -> Option<String> {
    let other_run;
    let run = if input == PROBE.0 {
        program.probe()
    } else {
        other_run = program.run_once(input).ok()?;
        &other_run
    };
    let printed = run.stdout.text().trim().to_owned();
    (run.succeeded() && printed.parse::<i64>().is_ok()).then_some(printed)
}

/// The program's answer to the probe, if it seems to play the game: it prints a number, and does not print the same
/// number for another game.
fn answer_if_it_plays(program: &Program) -> Option<String> {
    sole_number(program, PROBE.0)
        .filter(|answer| sole_number(program, STRAIGHT_ON).as_ref() != Some(answer))
}

/// The error for a version in which no script plays the game. It lists what each script did.
fn none_plays(
    path: &Path,
    scripts: &[Script],
    tried: &[Result<Program, PrepareError>],
) -> PrepareError {
    let mut lines: Vec<Message> = Vec::new();
    for (script, result) in scripts.iter().zip(tried) {
        let failure = result.as_ref().map(|program| program.failure_on_probe());
        let outcome = match failure {
            Err(error) => error.summary(),
            Ok(Some(failure)) => failure.details.symptom.unwrap_or_else(|| {
                Symptom::WrongOnEasyGame(failure.actual, failure.expected).into()
            }),
            Ok(None) => continue,
        };
        let line = if document::is_notebook(path) {
            Untestable::CellsTried
        } else {
            Untestable::BlocksTried
        };
        let line = line(blocks(script), outcome).into();
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    PrepareError::NotRun(
        Obstacle::new(Untestable::NonePlays).followed_by(Message::joined("\n", lines)),
    )
}
