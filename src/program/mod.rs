//! An outside solution: prepared, built and run as the judge would. This is not a sandbox.

mod answer;
mod build;
mod cache;
mod control;
mod crash;
mod language;
mod limits;
mod prepare;
mod process;
mod runner;
mod sanitizer;
pub mod text;
mod toolchain;
#[cfg(test)]
#[path = "../../tests/it/toolchains.rs"]
mod toolchains;
mod verdict;
#[cfg(test)]
mod warm_tests;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, RwLock};
use std::time::Duration;

use answer::Reading;
use build::{Build, Flavour};
pub use language::Language;
use limits::Limits;
pub use limits::Options;
use prepare::Draft;
use process::{Allowance, End, Launch, Run};
use runner::Runner;

use crate::case::Case;
use crate::subject::{Team, interrupt};

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;

/// An easy game with an answer that no debug print hits by chance. How a program answers it
/// shows whether it reads a file, and where it prints its answer.
const PROBE: (&str, &str) = ("23\n1\n1 3\n2\n14 D\n60 L\n", "37");

#[derive(Clone, Debug)]
pub enum Solution {
    File(PathBuf),
    Command(Vec<OsString>),
}

/// Why a solution cannot be tested.
#[derive(Debug)]
pub enum Trouble {
    NotRun(String),
    Compile { message: String, notes: Vec<String> },
}

impl Trouble {
    fn no_scratch(error: io::Error) -> Self {
        Self::NotRun(format!("cannot make a scratch folder (TMPDIR sets where): {error}"))
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::NotRun(format!("cannot run it: {error}"))
    }
}

pub struct Program {
    /// `None` for a command.
    build: Option<Build>,
    cold: Launch,
    flavour: Flavour,
    limits: Limits,
    probe: Run,
    reading: Reading,
    /// The longest that a run has taken to end by itself.
    slowest_micros: AtomicU64,
    /// No more shortcuts: every run is in a fresh process, and a command's runs one at a time.
    careful: AtomicBool,
    /// A command runs in the user's folder, where parallel runs may share files.
    turnstile: RwLock<()>,
}

impl Program {
    pub fn prepare(solution: &Solution, options: Options) -> Result<Arc<Self>, Trouble> {
        let program = match solution {
            Solution::File(path) => Self::from_file(path, options)?,
            Solution::Command(words) => {
                let name = words.first().cloned().unwrap_or_default();
                if toolchain::locate(&name).is_none() {
                    return Err(Trouble::NotRun(format!(
                        "the command {} was not found, or is not executable",
                        name.display()
                    )));
                }
                let limits = options.limits(language::MOST_GENEROUS);
                let launch =
                    Launch { stack: Some(limits.stack()), ..Launch::new(words.clone(), Path::new(".")) };
                Self::probed(None, launch, Flavour::AsTheJudge, limits)?
            }
        };
        program.careful.fetch_or(options.cold && program.build.is_some(), Relaxed);
        Ok(Arc::new(program))
    }

    fn from_file(path: &Path, options: Options) -> Result<Self, Trouble> {
        let draft = Draft::read(path)?;
        let (language, limits) = (draft.language, options.limits(draft.language.limits));
        let prepared = Self::from_draft(draft, limits);
        match &prepared {
            Ok(program) if !program.probe.succeeded() => {
                control::tools_work(language, Flavour::AsTheJudge, limits)?
            }
            Err(Trouble::Compile { .. }) => control::tools_work(language, Flavour::Uncached, limits)?,
            _ => {}
        }
        prepared
    }

    fn from_draft(draft: Draft, limits: Limits) -> Result<Self, Trouble> {
        let as_saved = Self::built(draft, Flavour::AsTheJudge, limits)?;
        if as_saved.answers_probe() {
            return Ok(as_saved);
        }
        // Only a run shows whether it needs a file: the line may be for the author's machine alone.
        let redirected = as_saved
            .draft()
            .and_then(Draft::redirected)
            .and_then(|draft| Self::built(draft, Flavour::AsTheJudge, limits).ok());
        let helped = |program: &Self| {
            let answer =
                |program: &Self| program.reading.find(&program.probe.stdout.text()).map(str::to_owned);
            answer(program).is_some()
                && (answer(program), program.probe.end) != (answer(&as_saved), as_saved.probe.end)
        };
        Ok(redirected.filter(helped).unwrap_or(as_saved))
    }

    fn built(draft: Draft, flavour: Flavour, limits: Limits) -> Result<Self, Trouble> {
        let build = Build::new(draft, flavour, limits)?;
        let cold = build.cold.clone();
        Self::probed(Some(build), cold, flavour, limits)
    }

    fn probed(build: Option<Build>, cold: Launch, flavour: Flavour, limits: Limits) -> Result<Self, Trouble> {
        let probe = process::run(&cold, PROBE.0, Allowance::new(Duration::from_secs(1), limits.memory))?;
        if interrupt::raised() {
            return Err(Trouble::NotRun("interrupted".into()));
        }
        let reading = Reading::learn(&text::printable(&probe.stdout.text()), PROBE.1).unwrap_or_default();
        // Where starting up is itself near a limit, skipping it could change the verdict.
        let is_near_limit = matches!(probe.end, End::Stopped(_)) || probe.elapsed > limits.time / 2;
        let careful = AtomicBool::new(build.is_some() && is_near_limit);
        let (slowest_micros, turnstile) = Default::default();
        let program =
            Self { build, cold, flavour, limits, probe, reading, slowest_micros, careful, turnstile };
        program.note_pace(&program.probe);
        Ok(program)
    }

    fn answers_probe(&self) -> bool {
        self.probe.succeeded()
            && self.reading.find(&text::printable(&self.probe.stdout.text())) == Some(PROBE.1)
    }

    /// The same source under the sanitizers, for the languages that have them. Only undefined
    /// behaviour counts against it, so its limits are just there to end a run.
    pub fn sanitized(&self, options: Options) -> Option<Result<Arc<Self>, Trouble>> {
        let draft = self.draft().filter(|draft| draft.language.sanitize.is_some())?;
        let limits = Limits {
            time: self.limits.time.saturating_mul(3),
            memory: self.limits.memory.saturating_add(1 << 30),
        };
        Some(Self::built(draft.clone(), Flavour::Sanitized, limits).and_then(|program| {
            let stderr = program.probe.stderr.text();
            if pattern!(
                r"Shadow memory|ReserveShadowMemory|runtime does not come first|loading shared libraries"
            )
            .is_match(&stderr)
            {
                return Err(Trouble::NotRun(stderr));
            }
            program.careful.fetch_or(options.cold, Relaxed);
            Ok(Arc::new(program))
        }))
    }

    pub fn team(self: &Arc<Self>, jobs: usize) -> Team<'static> {
        (0..jobs).map(|_| Box::new(Runner::new(Arc::clone(self))) as _).collect()
    }

    /// What the judge would refuse in the file as it stands.
    pub fn notes(&self) -> Vec<String> {
        self.draft().map(|draft| draft.notes.clone()).unwrap_or_default()
    }

    /// What a sanitized program reports on `case`, and where.
    pub fn explain(&self, case: &Case) -> Option<String> {
        let run = process::run(&self.cold, &case.to_string(), self.allowance(Duration::from_secs(2))).ok()?;
        let stderr = run.stderr.text();
        let place = crash::place(&stderr, self.draft()?);
        let cause = sanitizer::hit(&stderr)
            .or_else(|| sanitizer::fatal_error(&stderr).filter(|_| place.is_some()))?;
        Some(text::clipped(&cause) + &place.unwrap_or_default())
    }

    fn draft(&self) -> Option<&Draft> {
        self.build.as_ref().map(|build| &build.draft)
    }

    fn allowance(&self, cpu: Duration) -> Allowance {
        let idle = if cpu < self.limits.time { cpu } else { cpu.saturating_add(Duration::from_secs(4)) };
        Allowance { idle, ..Allowance::new(cpu, self.limits.memory) }
    }

    fn note_pace(&self, run: &Run) {
        if !matches!(run.end, End::Stopped(_)) {
            self.slowest_micros.fetch_max(run.elapsed.as_micros() as u64, Relaxed);
        }
    }

    /// Far longer than this program should need for a game of `seconds`, and no more.
    fn hasty_time(&self, seconds: u32) -> Duration {
        let micros = 50_000 + 3 * self.slowest_micros.load(Relaxed) + 100 * u64::from(seconds);
        Duration::from_micros(micros).min(self.limits.time)
    }

    fn run_cold(&self, launch: &Launch, input: &str, allowance: Allowance, alone: bool) -> io::Result<Run> {
        let alone = alone && self.build.is_none();
        let _turn = (alone.then(|| self.turnstile.write()), (!alone).then(|| self.turnstile.read()));
        process::run(launch, input, allowance)
    }
}
