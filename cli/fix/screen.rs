//! Screening: runs many edited copies of one program quickly. What it says only steers the search.
//!
//! Each language has a worker as in `process/worker.rs`, which before each run reads the file
//! `candidate`: the fuel, a space and the copy's number; then from the next line on a script's
//! source. The number -1 prepares a batch, and for Java its sources follow, with a NUL between them.

use std::fs::File;
use std::io;
use std::time::Duration;

use snakediff::Case;
use tempfile::TempDir;

use super::edits::SourceEdit;
use super::{FixBudget, fuel, switches};
use crate::process::{self, Allowance, End, Launch, Run, Stop, Worker};
use crate::program::{Build, BuildKind, Program};
use crate::syntax::{Grammar, Splice, Tree};

/// Errors in templates come to light one round at a time.
const MOST_COMPILATIONS: usize = 8;
const MEMORY: u64 = 2 << 30;

/// A case and its answer, ready to be fed to thousands of candidates.
pub struct TestCase {
    pub case: Case,
    pub seconds: u32,
    input: String,
}

impl TestCase {
    pub fn new(case: Case) -> Self {
        Self {
            seconds: snakediff::solve(&case),
            input: case.to_string(),
            case,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PlayResult {
    Right,
    /// With the number that it printed, or 0.
    Wrong(u32),
    /// Or it did not build, or did not end.
    Crashed,
}

impl PlayResult {
    /// From 0 for a crash to 1 for the right answer.
    pub fn nearness(self, test: &TestCase) -> f64 {
        match self {
            Self::Right => 1.0,
            Self::Wrong(answer) => {
                let (less, more) = (answer.min(test.seconds), answer.max(test.seconds));
                0.25 + 0.5 * f64::from(less) / f64::from(more)
            }
            Self::Crashed => 0.0,
        }
    }
}

/// How candidates are built and run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Many in one worker or one executable. The flavour matters to C and C++ alone.
    Batched(BuildKind),
    /// Each by itself and in a fresh process, as the judge runs it.
    Fresh,
}

impl Mode {
    /// How many edits a screen takes at once: about as many as it tries in a second or two.
    pub fn batch_size(self, grammar: Grammar) -> usize {
        match (self, grammar) {
            (Self::Fresh, _) => 10,
            // A C compiler's time goes into the headers, and hardly grows with the batch.
            (_, Grammar::C) => 600,
            (_, Grammar::Java) => 100,
            _ => 200,
        }
    }
}

/// What one thread keeps from batch to batch.
pub struct Screener<'a> {
    program: &'a Program,
    build: &'a Build,
    budget: FixBudget,
    is_confined: bool,
    folder: TempDir,
    note: File,
    worker: Option<Worker>,
}

impl<'a> Screener<'a> {
    pub fn new(
        program: &'a Program,
        build: &'a Build,
        budget: FixBudget,
        is_confined: bool,
    ) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(build.folder())?;
        let note = File::create(folder.path().join("candidate"))?;
        Ok(Self {
            program,
            build,
            budget,
            is_confined,
            folder,
            note,
            worker: None,
        })
    }

    /// Whether the edit needs a build of its own, which takes as long as a whole batch of others.
    pub fn needs_own_build(&self, tree: &Tree, edit: &SourceEdit) -> bool {
        tree.grammar == Grammar::C && !switches::is_switchable(tree, edit, self.is_cpp())
    }

    fn is_cpp(&self) -> bool {
        self.build.language.name != "C"
    }

    /// Gets ready to run `tree` with each of `edits`. An edit that needs a build of its own comes alone.
    pub fn load<'b>(
        &'b mut self,
        tree: &'b Tree,
        edits: &'b [SourceEdit],
        mode: Mode,
    ) -> CandidateBatch<'a, 'b> {
        let states = vec![CandidateState::Ready; edits.len()];
        let fixed = fuel::instrumentation(tree);
        let mut batch = CandidateBatch {
            screen: self,
            tree,
            edits,
            mode,
            fixed,
            states,
            executable: None,
            is_prepared: false,
            script: None,
            alone: None,
        };
        if let (Grammar::C, Mode::Batched(build_kind), [_, ..]) = (tree.grammar, mode, edits) {
            batch.screen.worker = None;
            batch.executable = batch.build_executable(build_kind);
        }
        batch
    }

    /// Every candidate starts through this.
    fn confined(&self, launch: Launch) -> Launch {
        Launch {
            is_confined: self.is_confined,
            deadline: self.budget.deadline,
            ..launch.in_scratch(self.folder.path())
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CandidateState {
    Ready,
    /// It does not build, for a reason of its own, or has had to be stopped.
    Broken,
    /// It could not be built or run, for another reason.
    Untried,
}

/// Candidates by their numbers, which are the places of their edits.
pub struct CandidateBatch<'a, 'b> {
    screen: &'b mut Screener<'a>,
    tree: &'b Tree,
    edits: &'b [SourceEdit],
    mode: Mode,
    /// Made to every candidate that runs in a batch.
    fixed: Vec<Splice>,
    states: Vec<CandidateState>,
    /// That of C or C++.
    executable: Option<Build>,
    /// The worker has been told of this batch.
    is_prepared: bool,
    /// The script that ran last.
    script: Option<(usize, String)>,
    /// The candidate that was last built by itself.
    alone: Option<(usize, Build)>,
}

impl CandidateBatch<'_, '_> {
    pub fn play(&mut self, number: usize, test: &TestCase) -> PlayResult {
        let Some(run) = self.run(number, test).filter(Run::succeeded) else {
            return PlayResult::Crashed;
        };
        let (program, printed) = (self.screen.program, run.stdout.text());
        let among_more = program.prints_more().then(|| program.answer_in(&printed));
        let answer = among_more.flatten().unwrap_or(printed.trim().into());
        if answer == test.seconds.to_string() {
            PlayResult::Right
        } else {
            PlayResult::Wrong(answer.parse().unwrap_or(0))
        }
    }

    pub fn passes(&mut self, number: usize, test: &TestCase) -> bool {
        self.play(number, test) == PlayResult::Right
    }

    /// Whether it ran whenever it was asked to, or failed to build by its own fault.
    pub fn was_tried(&self, number: usize) -> bool {
        self.states[number] != CandidateState::Untried
    }

    pub fn is_broken(&self, number: usize) -> bool {
        self.states[number] == CandidateState::Broken
    }

    /// Whether it alone has turned out to need a fresh process for each case.
    pub fn has_left_its_batch(&self, number: usize) -> bool {
        self.mode != Mode::Fresh
            && self
                .alone
                .as_ref()
                .is_some_and(|(built, _)| *built == number)
    }

    pub fn run(&mut self, number: usize, test: &TestCase) -> Option<Run> {
        if self.states[number] != CandidateState::Ready {
            return None;
        }
        let run = if self.screen.budget.is_spent() {
            Err(CandidateState::Untried)
        } else if self.mode == Mode::Fresh || self.has_left_its_batch(number) {
            self.run_alone(number, test)
        } else {
            self.run_batched(number, test)
        };
        match run {
            Ok(run) if run.end != End::Stopped(Stop::Interrupted) => {
                // One such run takes as long as hundreds of others.
                if run.was_stopped() && !self.edits[number].splices.is_empty() {
                    self.states[number] = CandidateState::Broken;
                }
                return Some(run);
            }
            Ok(_) => self.states[number] = CandidateState::Untried,
            Err(state) => self.states[number] = state,
        }
        None
    }

    fn run_alone(&mut self, number: usize, test: &TestCase) -> Result<Run, CandidateState> {
        let Screener {
            program,
            build,
            budget,
            ..
        } = *self.screen;
        let copy = match self.alone.take() {
            Some((built, copy)) if built == number => copy,
            _ => {
                let source = self.tree.with(&self.edits[number].splices);
                build
                    .for_trial(source, BuildKind::AsTheJudge, budget.deadline)?
                    .map_err(|_| CandidateState::Broken)?
            }
        };
        let launch = self.screen.confined(copy.cold());
        self.alone = Some((number, copy));
        Ok(process::run(
            &launch,
            &test.input,
            self.allowance(test, Duration::from_millis(250) + 3 * program.probe().cpu),
        )?)
    }

    fn run_batched(&mut self, number: usize, test: &TestCase) -> Result<Run, CandidateState> {
        // A JVM's compiler threads work on in the background, and valgrind takes long to start.
        let start = match self.mode {
            Mode::Batched(BuildKind::Memcheck) => Duration::from_secs(3),
            Mode::Batched(BuildKind::Sanitized) => Duration::from_millis(250),
            _ if self.tree.grammar == Grammar::Java => Duration::from_secs(1),
            _ => 2 * self.screen.program.probe().cpu,
        };
        let allowance = self.allowance(test, start);
        let mut worker = match self.screen.worker.take() {
            Some(worker) if self.is_prepared => worker,
            Some(worker) => self.prepared(worker)?,
            None => match (self.worker_launch(), &self.executable) {
                (Some(launch), _) => self.prepared(Worker::start(&launch)?)?,
                // Only Linux has a worker for C and C++.
                (None, Some(executable)) => {
                    let launch = self.screen.confined(executable.cold());
                    self.write_note(number, test)?;
                    return Ok(process::run(&launch, &test.input, allowance)?);
                }
                (None, None) => return Err(CandidateState::Untried),
            },
        };
        self.write_note(number, test)?;
        // A worker ends itself when the candidate asks for something that it cannot give.
        let Ok(run) = worker.run(&test.input, allowance) else {
            let run = self.run_alone(number, test)?;
            return if run.succeeded() || self.edits[number].splices.is_empty() {
                Ok(run)
            } else {
                Err(CandidateState::Broken)
            };
        };
        if !run.was_stopped() {
            self.screen.worker = Some(worker);
        }
        Ok(run)
    }

    fn worker_launch(&self) -> Option<Launch> {
        let launch = match self.tree.grammar {
            Grammar::C => self.executable.as_ref()?.warm()?,
            _ => self.screen.build.trial_worker()?,
        };
        Some(self.screen.confined(launch))
    }

    /// A first run, with time to start up and to compile. If it fails, the whole batch is lost.
    fn prepared(&mut self, mut worker: Worker) -> Result<Worker, CandidateState> {
        let mut sources = Vec::new();
        if self.tree.grammar == Grammar::Java {
            sources.extend(self.edits.iter().map(|edit| self.source(edit)));
        }
        process::refill(&self.screen.note, &format!("0 -1\n{}", sources.join("\0")))?;
        let run = worker.run("", Allowance::new(Duration::from_secs(60), MEMORY));
        self.is_prepared = run.is_ok_and(|run| !run.was_stopped());
        if self.is_prepared {
            return Ok(worker);
        }
        self.states.fill(CandidateState::Untried);
        Err(CandidateState::Untried)
    }

    fn write_note(&mut self, number: usize, test: &TestCase) -> io::Result<()> {
        let is_written = self
            .script
            .as_ref()
            .is_some_and(|(written, _)| *written == number);
        if !is_written && !self.tree.grammar.has_types() {
            self.script = Some((number, self.source(&self.edits[number])));
        }
        let script = self.script.as_ref().map_or("", |(_, source)| source);
        let fuel = fuel::for_game(&test.case, test.seconds);
        process::refill(&self.screen.note, &format!("{fuel} {number}\n{script}"))
    }

    fn source(&self, edit: &SourceEdit) -> String {
        self.tree.with(self.fixed.iter().chain(&edit.splices))
    }

    /// Leaves out the edits that do not compile.
    fn build_executable(&mut self, build_kind: BuildKind) -> Option<Build> {
        let Screener { build, budget, .. } = *self.screen;
        for _ in (0..MOST_COMPILATIONS).take_while(|_| !budget.is_spent()) {
            let ready = self
                .edits
                .iter()
                .enumerate()
                .filter(|(number, _)| self.states[*number] == CandidateState::Ready);
            let source = match self.edits {
                [only] => self.source(only),
                _ => switches::with_switches(self.tree, ready, &self.fixed, self.screen.is_cpp()),
            };
            let complaint = match build
                .for_trial(fuel::with_header(&source), build_kind, budget.deadline)
                .ok()?
            {
                Ok(executable) => return Some(executable),
                Err(complaint) => complaint,
            };
            let blamed = if self.edits.len() == 1 {
                vec![0]
            } else {
                switches::blamed(&complaint, self.edits)
            };
            blamed
                .iter()
                .for_each(|&number| self.states[number] = CandidateState::Broken);
            if blamed.is_empty() || !self.states.contains(&CandidateState::Ready) {
                break;
            }
        }
        None
    }

    /// Far more than a game of this length takes, beyond the time to start.
    fn allowance(&self, test: &TestCase, start: Duration) -> Allowance {
        let program = self.screen.program;
        let for_the_game = Duration::from_micros(
            50_000 + 200 * u64::from(test.seconds) + 10 * u64::from(test.case.size()).pow(2),
        );
        // Debug prints take as long in a candidate as they did in the test.
        let (for_prints, output) = match program.has_debug_prints() {
            true => (program.short_timeout(test.seconds), u64::MAX),
            false => (Duration::ZERO, 4 << 20),
        };
        let time = start + for_the_game + for_prints;
        Allowance {
            idle: time + Duration::from_millis(250),
            output,
            files: Some(64 << 20),
            ..Allowance::new(time, MEMORY)
        }
    }
}

impl From<io::Error> for CandidateState {
    fn from(_: io::Error) -> Self {
        Self::Untried
    }
}

impl From<crate::program::PrepareError> for CandidateState {
    fn from(_: crate::program::PrepareError) -> Self {
        Self::Untried
    }
}
