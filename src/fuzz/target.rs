//! Writes the report of a fuzz target's crash. It saves the case among the target's artifacts, and ends the report with
//! the commands that replay it. `tester` calls it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::case::Case;
use crate::check::CheckResult;
use crate::generate::to_fuzzer_input;
use crate::mistakes::Mistake;
use crate::report::text;

/// The command that runs snakediff from the checkout. An installed copy would not have the engine that was just edited.
pub const CHECKOUT_COMMAND: &str = "cargo run -q -p snakediff --";

/// This project's checkout, if the library was built in one.
const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// The fuzz target that can replay a failure.
pub struct FuzzTarget {
    pub name: String,
    /// The folder in which its crashes are saved.
    pub artifacts: PathBuf,
    /// The command that repeats the whole run, where there is one. A failure that needs earlier games has no other replay.
    pub repeat: Option<String>,
}

impl FuzzTarget {
    /// The target that this process is running. cargo-fuzz names the executable after it, and passes its folder as a
    /// flag.
    pub fn running() -> Self {
        let mut words = std::env::args_os();
        let executable = PathBuf::from(words.next().unwrap_or_default());
        let artifacts = words
            .filter_map(|word| Some(word.to_str()?.strip_prefix("-artifact_prefix=")?.into()))
            .next_back();
        Self {
            name: executable
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            artifacts: artifacts.unwrap_or_else(|| ".".into()),
            repeat: None,
        }
    }

    /// One of this project's own targets, for a test that checks the same property.
    #[cfg(test)]
    pub fn in_checkout(name: &str, repeat: String) -> Self {
        Self {
            name: name.into(),
            artifacts: checkout_artifacts().join(name),
            repeat: Some(repeat),
        }
    }

    /// Saves the failing case, and returns the whole report. If the failure came during the games in a row, `opening`
    /// is the first of those games, and replaying it replays them all.
    pub fn report(&self, result: CheckResult, opening: Option<&Case>) -> String {
        let commands = match (&result.finding, opening, &self.repeat) {
            (Some(finding), ..) if !result.needs_other_games() => self.commands_for(&finding.case, &result),
            (_, _, Some(repeat)) => Ok(format!("Repeat: {repeat}")),
            (_, Some(opening), None) => self.save("in-a-row", opening).map(|file| self.replay(&file)),
            _ => Ok("No one input replays this. To repeat the run, start from the same corpus, with the seed of the line `INFO: Seed`.".into()),
        };
        let commands = commands.unwrap_or_else(|error| {
            format!(
                "The case could not be saved in {}: {error}",
                self.artifacts.display()
            )
        });
        format!(
            "\n{}\n{commands}\n",
            text::render(&self.name, None, &result)
        )
    }

    /// Saves a case that fails by itself, and returns the commands that use its file.
    fn commands_for(&self, case: &Case, result: &CheckResult) -> std::io::Result<String> {
        let stall = result
            .finding
            .as_ref()
            .and_then(|finding| finding.failure.stall());
        let label = match stall {
            Some(crate::watchdog::StallCause::Died(_)) => "death",
            Some(_) => "hang",
            None if result.is_smallest => "smallest",
            None => "shrunk",
        };
        let file = self.save(label, case)?;
        let mut lines = vec![self.replay(&file)];
        if self.checks_the_built_in_engines() {
            lines.extend(
                stall.map(|_| format!("Shrink: {CHECKOUT_COMMAND} shrink {}", display_path(&file))),
            );
            let kept = Path::new(CHECKOUT)
                .join("reference/cases")
                .join(file.file_name().unwrap_or_default());
            let [from, to] = [file, kept.with_extension("in")].map(|path| display_path(&path));
            lines.push(format!("Keep as a regression test: cp {from} {to}"));
        }
        Ok(lines.join("\n"))
    }

    /// Whether this is the project's own `differential` or `metamorphic` target. Only for those can the command and the
    /// regression tests run the same check.
    fn checks_the_built_in_engines(&self) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        let is_own = |name| {
            real(&checkout_artifacts().join(name))
                .is_some_and(|own| Some(own) == real(&self.artifacts))
        };
        is_own("differential") || is_own("metamorphic")
    }

    /// Saves `case` as a fuzzer's input named `label` plus a hash, and returns the file's path.
    fn save(&self, label: &str, case: &Case) -> std::io::Result<PathBuf> {
        let mut hasher = DefaultHasher::new();
        case.hash(&mut hasher);
        let file = self
            .artifacts
            .join(format!("{label}-{:016x}", hasher.finish()));
        std::fs::create_dir_all(&self.artifacts)?;
        // cargo-fuzz takes every file that a run has written for a new crash, so one that is there is left as it is.
        if !file.exists() {
            std::fs::write(&file, to_fuzzer_input(case))?;
        }
        Ok(file)
    }

    /// The report's `Replay:` line, whose command runs `file` in this target as it is built and set up now.
    fn replay(&self, file: &Path) -> String {
        let mistake = std::env::var(Mistake::PLANTED_VARIABLE)
            .ok()
            .filter(|_| self.name == "planted");
        let variable = mistake.map_or(String::new(), |name| {
            format!("{}={name} ", Mistake::PLANTED_VARIABLE)
        });
        // cargo-fuzz passes its choices to the compiler in this variable. Stable Rust cannot build with the sanitizer.
        let flags = option_env!("RUSTFLAGS").unwrap_or_default();
        let has_no_sanitizer = flags.contains("--cfg fuzzing") && !flags.contains("-Zsanitizer");
        let sanitizer = if has_no_sanitizer { " -s none" } else { "" };
        format!(
            "Replay: {variable}cargo fuzz run{sanitizer} {} {}",
            self.name,
            display_path(file)
        )
    }
}

fn checkout_artifacts() -> PathBuf {
    Path::new(CHECKOUT).join("fuzz").join("artifacts")
}

/// A path as it would be typed in the current folder.
fn display_path(path: &Path) -> String {
    let here = std::env::current_dir()
        .and_then(std::fs::canonicalize)
        .unwrap_or_default();
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let real = folder.map_or(path.into(), |folder| {
        folder.join(path.file_name().unwrap_or_default())
    });
    match real.strip_prefix(here) {
        Ok(below) => below.display().to_string(),
        Err(_) => format!("\"{}\"", path.display()),
    }
}
