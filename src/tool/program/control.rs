//! The control experiment: a solution is not blamed for what an empty program suffers too.

use super::build::{Build, Flavour};
use super::language::Language;
use super::languages::MOST_GENEROUS;
use super::limits::Options;
use super::prepare::Draft;
use super::trouble::Trouble;
use crate::tool::process::{self, Allowance, End, Stop};
use crate::tool::text;

/// Fails if the tools of this machine cannot build and run even an empty program.
pub fn tools_work(language: &'static Language, flavour: Flavour, options: Options) -> Result<(), Trouble> {
    let extension = language.extensions[0];
    let draft = Draft::new(
        format!("empty.{extension}").as_ref(),
        extension,
        language.empty_program.into(),
        language.adapt,
    );
    let (step, said) = match Build::new(language, draft, flavour, options) {
        Ok(build) => {
            let run =
                process::run(&build.cold(), "", Allowance::new(MOST_GENEROUS.time, MOST_GENEROUS.memory))?;
            if matches!(run.end, End::Exited(0) | End::Stopped(Stop::Interrupted)) {
                return Ok(());
            }
            ("run", text::excerpt(&format!("{}\n{}{}", run.end, run.stderr.text(), run.stdout.text())))
        }
        Err(Trouble::Compile { message, .. }) => ("build", message),
        Err(trouble) => return Err(trouble),
    };
    Err(Trouble::NotRun(format!(
        "even an empty {} program does not {step} on this machine:\n{said}",
        language.name
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tool::program::languages::LANGUAGES;
    use crate::tool::toolchains::installed;

    #[test]
    fn every_empty_program_builds_and_runs() {
        for language in LANGUAGES.iter().filter(|language| installed(language.compiler.name())) {
            tools_work(language, Flavour::AsTheJudge, Options::default()).unwrap();
        }
    }
}
