//! The control experiment: a solution is not blamed for what an empty program suffers too.

use super::build::{Build, Flavour};
use super::language::MOST_GENEROUS;
use super::prepare::Draft;
use super::process::{self, Allowance, End, Stop};
use super::{Language, Limits, Trouble, text};

/// Fails if the tools of this machine cannot build and run even an empty program.
pub fn tools_work(language: &'static Language, flavour: Flavour, limits: Limits) -> Result<(), Trouble> {
    let name = format!("empty.{}", language.extensions[0]);
    let draft = Draft::new(language, name.as_ref(), language.empty_program.into());
    let (step, said) = match Build::new(draft, flavour, limits) {
        Ok(build) => {
            let run =
                process::run(&build.cold, "", Allowance::new(MOST_GENEROUS.time, MOST_GENEROUS.memory))?;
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
    use crate::program::language::LANGUAGES;
    use crate::program::toolchains::available;

    #[test]
    fn every_empty_program_builds_and_runs() {
        for language in LANGUAGES.iter().filter(|language| available(language.extensions[0])) {
            tools_work(language, Flavour::AsTheJudge, language.limits).unwrap();
        }
    }
}
