//! A solution that is ready to run, and what its runs have shown so far.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock};
use std::time::Duration;

use super::answer::Reading;
use super::build::{Build, Flavour};
use super::language::Language;
use super::languages::{LANGUAGES, MOST_GENEROUS, PYPY, language_of};
use super::limits::{Limits, Options};
use super::prepare::{Draft, read_source};
use super::trouble::Trouble;
use super::{control, crash, toolchain};
use crate::harness::subject::{Origin, interrupt};
use crate::tool::process::{self, Allowance, Launch, Run};
use crate::tool::text;

/// An easy game with an answer that no debug print hits by chance. How a program answers it
/// shows whether it reads a file, and where it prints its answer.
pub const PROBE: (&str, &str) = ("23\n1\n1 3\n2\n14 D\n60 L\n", "37");

#[derive(Clone, Debug)]
pub enum Solution {
    File(PathBuf),
    Command(Vec<OsString>),
}

pub struct Program {
    /// `None` for a command.
    pub build: Option<Build>,
    pub(super) cold: Launch,
    pub(super) limits: Limits,
    pub(super) probe: Run,
    pub(super) reading: Reading,
    /// How its worker starts, if it has one.
    warm: Option<Launch>,
    /// A quicker kind of run has misled: a worker, or for a command several runs at once.
    is_shortcut_closed: AtomicBool,
    /// A command runs in the user's folder, where runs at the same time may share files.
    turnstile: RwLock<()>,
    /// The longest that a run has taken to end by itself.
    slowest_micros: AtomicU64,
    /// Why it could not be started any more, which is no fault of its own.
    breakdown: OnceLock<String>,
    /// The judged runs that ended well, and the others.
    pub(super) runs: [AtomicU64; 2],
}

impl Program {
    pub fn prepare(solution: &Solution, options: Options) -> Result<Self, Trouble> {
        match solution {
            Solution::File(path) => Self::from_file(path, options),
            Solution::Command(words) => {
                let name = words.first().cloned().unwrap_or_default();
                let path = toolchain::locate(&name).ok_or_else(|| {
                    Trouble::NotRun(format!(
                        "the command {} was not found, or is not executable",
                        name.display()
                    ))
                })?;
                let (limits, words) = (options.limits(MOST_GENEROUS), [&[path.into()], &words[1..]].concat());
                let launch = Launch { stack: Some(limits.stack()), ..Launch::new(words, Path::new(".")) };
                Self::probed(None, launch, limits)
            }
        }
    }

    fn from_file(path: &Path, options: Options) -> Result<Self, Trouble> {
        let unreadable = |error| Trouble::NotRun(format!("cannot read {}: {error}", path.display()));
        let is_folder = path.metadata().map_err(unreadable)?.is_dir();
        language_of(path).filter(|_| !is_folder).ok_or_else(|| unknown_language(path, is_folder))?;
        Self::of_bytes(path, read_source(path).map_err(unreadable)?, options)
    }

    /// As if the file at `path` held `bytes`.
    pub fn of_bytes(path: &Path, bytes: Vec<u8>, options: Options) -> Result<Self, Trouble> {
        let language = language_of(path).ok_or_else(|| unknown_language(path, false))?;
        let language = if options.pypy && language.extensions == PYPY.extensions { &PYPY } else { language };
        let draft = Draft::new(path, language.extensions[0], bytes, language.adapt);
        let prepared = Self::from_draft(language, draft, options);
        match &prepared {
            Ok(program) if !program.probe.succeeded() => {
                control::tools_work(language, Flavour::AsTheJudge, options)?
            }
            Err(Trouble::Compile { .. }) => control::tools_work(language, Flavour::Uncached, options)?,
            _ => {}
        }
        prepared
    }

    fn from_draft(language: &'static Language, draft: Draft, options: Options) -> Result<Self, Trouble> {
        let as_saved = Self::of_build(Build::new(language, draft, Flavour::AsTheJudge, options)?, options)?;
        let Some(build) = as_saved.build.as_ref().filter(|_| !as_saved.answers(&as_saved.probe)) else {
            return Ok(as_saved);
        };
        // Only a run shows whether it needs a file: the line may be for the author's machine alone.
        let redirected = build.draft.redirected(as_saved.probe.stdout.total() == 0).and_then(|draft| {
            Self::of_build(Build::new(build.language, draft, Flavour::AsTheJudge, options).ok()?, options)
                .ok()
        });
        Ok(redirected
            .filter(|other| other.gist(&other.probe) != as_saved.gist(&as_saved.probe))
            .unwrap_or(as_saved))
    }

    pub fn of_build(build: Build, options: Options) -> Result<Self, Trouble> {
        let (cold, limits) = (build.cold(), build.limits);
        let mut program = Self::probed(Some(build), cold, limits)?;
        // Where starting up is itself near a limit, skipping it could change the verdict.
        let is_near_limit = program.probe.was_stopped() || program.probe.elapsed > limits.time / 2;
        program.warm =
            program.build.as_ref().filter(|_| !options.cold && !is_near_limit).and_then(Build::warm);
        Ok(program)
    }

    fn probed(build: Option<Build>, cold: Launch, limits: Limits) -> Result<Self, Trouble> {
        let is_slow = build.as_ref().is_some_and(|build| build.flavour == Flavour::Memcheck);
        let time = if is_slow { limits.time } else { Duration::from_secs(1) };
        let probe = process::run(&cold, PROBE.0, Allowance::new(time, limits.memory))?;
        if interrupt::raised() {
            return Err(Trouble::NotRun("interrupted".into()));
        }
        let reading = Reading::learn(&text::plain(&probe.stdout.text()), PROBE.1).unwrap_or_default();
        let (is_shortcut_closed, turnstile, slowest_micros, breakdown, runs) = Default::default();
        let program = Self {
            build,
            cold,
            limits,
            probe,
            reading,
            warm: None,
            is_shortcut_closed,
            turnstile,
            slowest_micros,
            breakdown,
            runs,
        };
        program.note_pace(&program.probe);
        Ok(program)
    }

    pub fn probe(&self) -> &Run {
        &self.probe
    }

    /// The number that `output` gives as the answer, among any debug prints.
    pub fn answer_in(&self, output: &str) -> Option<String> {
        self.reading.find(&text::plain(output)).map(str::to_owned)
    }

    /// Whether it has debug prints.
    pub fn prints_more(&self) -> bool {
        self.probe.stdout.text().split_whitespace().nth(1).is_some()
    }

    /// Whether `run` ended well, with the probe's answer.
    pub fn answers(&self, run: &Run) -> bool {
        run.succeeded() && self.answer_in(&run.stdout.text()).as_deref() == Some(PROBE.1)
    }

    /// What a run came to, without what changes from one run to the next.
    pub fn gist(&self, run: &Run) -> (process::End, Option<String>, Option<String>) {
        (
            run.end,
            self.answer_in(&run.stdout.text()),
            crash::exception(&run.stderr.text()).map(|found| found.name),
        )
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.build.as_ref().map(|build| &build.draft)
    }

    pub fn breakdown(&self) -> Option<&String> {
        self.breakdown.get()
    }

    /// How many judged runs ended well, and how many did not.
    pub fn runs(&self) -> [u64; 2] {
        self.runs.each_ref().map(|count| count.load(Relaxed))
    }

    /// How to start a worker, while workers may be used.
    pub fn warm(&self) -> Option<&Launch> {
        self.warm.as_ref().filter(|_| !self.is_shortcut_closed.load(Relaxed))
    }

    pub(super) fn close_shortcut(&self) {
        self.is_shortcut_closed.store(true, Relaxed);
    }

    pub(super) fn allowance(&self, cpu: Duration) -> Allowance {
        let idle = if cpu < self.limits.time { cpu } else { cpu.saturating_add(Duration::from_secs(4)) };
        Allowance { idle, ..Allowance::new(cpu, self.limits.memory) }
    }

    pub(super) fn note_pace(&self, run: &Run) {
        if !run.was_stopped() {
            self.slowest_micros.fetch_max(run.elapsed.as_micros() as u64, Relaxed);
        }
    }

    /// Far longer than this program should need for a game of `seconds`, and no more.
    pub(super) fn hasty_time(&self, seconds: u32) -> Duration {
        let micros = 50_000 + 3 * self.slowest_micros.load(Relaxed) + 100 * u64::from(seconds);
        Duration::from_micros(micros).min(self.limits.time)
    }

    /// Runs it on any text, in a fresh process.
    pub fn run_once(&self, input: &str) -> io::Result<Run> {
        process::run(&self.cold, input, self.allowance(self.limits.time))
    }

    /// A run in a fresh process, and the kind that it turned out to be. `None` on a breakdown.
    pub(super) fn run_cold(
        &self,
        launch: &Launch,
        input: &str,
        allowance: Allowance,
        wanted: Origin,
    ) -> Option<(Run, Origin)> {
        let may_overlap = wanted == Origin::Shortcut && !self.is_shortcut_closed.load(Relaxed);
        let (run, origin) = match (&self.build, may_overlap) {
            (Some(_), _) => (process::run(launch, input, allowance), Origin::Faithful),
            (None, true) => {
                let _shared = self.turnstile.read();
                (process::run(launch, input, allowance), Origin::Shortcut)
            }
            (None, false) => {
                let _alone = self.turnstile.write();
                (process::run(launch, input, allowance), Origin::Faithful)
            }
        };
        Some((
            run.inspect_err(|error| _ = self.breakdown.set(format!("cannot run it: {error}"))).ok()?,
            origin,
        ))
    }
}

fn unknown_language(path: &Path, is_folder: bool) -> Trouble {
    let what = if is_folder { "holds no source file" } else { "is not named as a source file" };
    let known: Vec<_> =
        LANGUAGES.iter().map(|language| format!("{} (.{})", language.name, language.extensions[0])).collect();
    let (path, known) = (path.display(), known.join(", "));
    Trouble::NotRun(format!(
        "{path} {what} in\n{known}.\nTo test any other program, put its command after --"
    ))
}
