//! A control experiment, so that a solution is not blamed for broken tools. When a solution fails to compile or to
//! finish the probe, `in_source` tries an empty program in the same language.

use super::build::{Build, BuildKind};
use super::error::Obstacle;
use super::error::PrepareError;
use super::language::Language;
use super::languages::MOST_GENEROUS;
use super::limits::RunOptions;
use super::prepare::PreparedSource;
use crate::process::{self, Allowance, End, Stop};
use crate::text;
use crate::words::{Message, Untestable};

/// Fails if the tools of this machine cannot build and run even an empty program.
pub fn tools_work(
    language: &'static Language,
    build_kind: BuildKind,
    options: RunOptions,
) -> Result<(), PrepareError> {
    let extension = language.extensions[0];
    let prepared = PreparedSource::new(
        format!("empty.{extension}").as_ref(),
        extension,
        language.empty_program.into(),
        language.adapt,
    );
    let (cause, said) = match Build::new(language, prepared, build_kind, options) {
        Ok(build) => {
            let run = process::run(
                &build.cold(),
                "",
                Allowance::new(MOST_GENEROUS.time, MOST_GENEROUS.memory),
            )?;
            if matches!(run.end, End::Exited(0) | End::Stopped(Stop::Interrupted)) {
                return Ok(());
            }
            let printed =
                Message::quoting(text::excerpt(&(run.stderr.text() + &run.stdout.text())));
            (
                Untestable::EmptyDoesNotRun(language.name),
                Message::joined("\n", [run.end.to_message(), printed]),
            )
        }
        Err(PrepareError::Compile { obstacle, .. }) => {
            (Untestable::EmptyDoesNotBuild(language.name), obstacle.whole)
        }
        Err(error) => return Err(error),
    };
    Err(PrepareError::NotRun(Obstacle::new(cause).followed_by(said)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::languages::LANGUAGES;
    use crate::toolchains::installed;

    #[test]
    fn every_empty_program_builds_and_runs() {
        for language in LANGUAGES
            .iter()
            .filter(|language| installed(language.compiler.name()))
        {
            tools_work(language, BuildKind::AsTheJudge, RunOptions::default()).unwrap();
        }
    }
}
