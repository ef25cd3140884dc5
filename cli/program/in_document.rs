//! From a document to a program. Where its code can be put together in several ways, easy games choose.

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

/// There is at least one.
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

/// `choice` has the places of a version and of one of its scripts.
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

fn blocks(script: &Script) -> String {
    script
        .blocks
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

/// The version with this label, or else the last.
pub fn program(
    path: &Path,
    bytes: &[u8],
    label: Option<&str>,
    options: RunOptions,
) -> Result<Program, PrepareError> {
    let versions = versions(path, bytes)?;
    let version = label.map_or(versions.len() - 1, |label| {
        document::nearest(&versions, label)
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
    let right_among_prints = place(&|program| program.answers(program.probe()));
    // A wrong answer is the author's only if every way that plays gives the same.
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

/// It plays if it prints a number, and another for another game.
fn answer_if_it_plays(program: &Program) -> Option<String> {
    sole_number(program, PROBE.0)
        .filter(|answer| sole_number(program, STRAIGHT_ON).as_ref() != Some(answer))
}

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
