//! The control experiment: a solution is not blamed for what an empty program suffers too.

use snakediff::internal::Obstacle;

use super::build::{Build, Flavour};
use super::language::Language;
use super::languages::MOST_GENEROUS;
use super::limits::Options;
use super::prepare::Draft;
use super::trouble::Trouble;
use crate::process::{self, Allowance, End, Stop};
use crate::text;
use crate::words::{Message, Untestable};

/// Fails if the tools of this machine cannot build and run even an empty program.
pub fn tools_work(
    language: &'static Language,
    flavour: Flavour,
    options: Options,
) -> Result<(), Trouble> {
    let extension = language.extensions[0];
    let draft = Draft::new(
        format!("empty.{extension}").as_ref(),
        extension,
        language.empty_program.into(),
        language.adapt,
    );
    let (cause, said) = match Build::new(language, draft, flavour, options) {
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
                Message::joined("\n", [run.end.words(), printed]),
            )
        }
        Err(Trouble::Compile { obstacle, .. }) => {
            (Untestable::EmptyDoesNotBuild(language.name), obstacle.whole)
        }
        Err(trouble) => return Err(trouble),
    };
    Err(Trouble::NotRun(Obstacle::new(cause).above(said)))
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
            tools_work(language, Flavour::AsTheJudge, Options::default()).unwrap();
        }
    }
}
