//! *Screening* runs many candidates quickly, to find the few that deserve the real test. A candidate here is one
//! version of the program with one more edit. The results only steer the search.
//!
//! `search` gives each thread a [`Screener`], and loads edits into it to get a [`CandidateBatch`]. `baseline` then
//! plays cases on that batch. Scripts run one after another in a warm worker, Java candidates are compiled together in
//! a warm JVM, and C or C++ candidates share one executable (see `switches`).
//!
//! The workers follow the protocol in `process/worker.rs`. In addition, the file `candidate` is read before each run.
//! Its first line holds the fuel, a space and the candidate's number. For a script, the source follows. The number -1
//! starts a new batch, and for Java the sources of all the candidates follow it, separated by NUL characters.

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

/// How many times a C or C++ batch may be compiled, each time without the edits that have failed so far. A compiler
/// does not report all the errors in templates at once.
const MAX_COMPILATIONS: usize = 8;
/// The memory limit of a candidate's run, in bytes.
const MEMORY: u64 = 2 << 30;

/// A case with its answer and its input text, which are computed once for thousands of candidates.
pub struct TestCase {
    pub case: Case,
    /// The right answer, which is also the length of the game.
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

/// The result of running one candidate on one case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PlayResult {
    Right,
    /// The candidate printed this wrong answer. The value is 0 if the output was not a number.
    Wrong(u32),
    /// The candidate crashed, did not build, did not finish, or could not be run.
    Crashed,
}

impl PlayResult {
    /// How close the result is to the right answer: 0 for a crash, 0.25 to 0.75 for a wrong answer, and 1 if right.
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
    /// Many candidates share one worker or one executable. The kind of build matters only for C and C++.
    Batched(BuildKind),
    /// Each candidate is built separately, and each run starts a fresh process, as on the judge.
    Fresh,
}

impl Mode {
    /// How many edits a [`Screener`] takes at once, which is about as many as it can try in a second or two.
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

/// The state that one screening thread keeps from batch to batch.
pub struct Screener<'a> {
    program: &'a Program,
    build: &'a Build,
    budget: FixBudget,
    is_confined: bool,
    /// The scratch folder in which the candidates run.
    folder: TempDir,
    /// The file `candidate` in `folder`.
    candidate_file: File,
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
        let candidate_file = File::create(folder.path().join("candidate"))?;
        Ok(Self {
            program,
            build,
            budget,
            is_confined,
            folder,
            candidate_file,
            worker: None,
        })
    }

    /// Whether `edit` is a C or C++ edit that cannot go behind a switch. Building it alone takes as long as building a
    /// whole batch.
    pub fn needs_own_build(&self, tree: &Tree, edit: &SourceEdit) -> bool {
        tree.grammar == Grammar::C && !switches::is_switchable(tree, edit, self.is_cpp())
    }

    fn is_cpp(&self) -> bool {
        self.build.language.name != "C"
    }

    /// Makes a batch with one candidate for each of the `edits` of `tree`. A C or C++ batch is compiled here. An edit
    /// that [needs its own build](Self::needs_own_build) must be the only one in `edits`.
    pub fn load<'b>(
        &'b mut self,
        tree: &'b Tree,
        edits: &'b [SourceEdit],
        mode: Mode,
    ) -> CandidateBatch<'a, 'b> {
        let states = vec![CandidateState::Ready; edits.len()];
        let instrumentation = fuel::instrumentation(tree);
        let mut batch = CandidateBatch {
            screener: self,
            tree,
            edits,
            mode,
            instrumentation,
            states,
            executable: None,
            is_prepared: false,
            script: None,
            alone: None,
        };
        if let (Grammar::C, Mode::Batched(build_kind), [_, ..]) = (tree.grammar, mode, edits) {
            batch.screener.worker = None;
            batch.executable = batch.build_executable(build_kind);
        }
        batch
    }

    /// Gives `launch` the search's deadline and scratch folder, and confines it unless the search runs under
    /// `--unconfined`. Every candidate is started through this.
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
    /// The candidate is at fault: it does not build, had to be stopped, or failed both in the worker and alone.
    Broken,
    /// The candidate could not be built or run through no fault of its own, for example because the budget ran out.
    Untried,
}

/// A set of candidates that are ready to run. A candidate's number is the index of its edit in `edits`.
pub struct CandidateBatch<'a, 'b> {
    screener: &'b mut Screener<'a>,
    tree: &'b Tree,
    edits: &'b [SourceEdit],
    mode: Mode,
    /// The splices from `fuel`, which every candidate gets unless it runs alone.
    instrumentation: Vec<Splice>,
    states: Vec<CandidateState>,
    /// The build that holds all the candidates of a C or C++ batch.
    executable: Option<Build>,
    /// Whether the worker has been told about this batch.
    is_prepared: bool,
    /// The number and source of the script that ran last, kept so that the source is not made again for each case.
    script: Option<(usize, String)>,
    /// The number and build of the last candidate that was built separately.
    alone: Option<(usize, Build)>,
}

impl CandidateBatch<'_, '_> {
    /// Runs candidate `number` on `test`, and compares its answer with the right one.
    pub fn play(&mut self, number: usize, test: &TestCase) -> PlayResult {
        let Some(run) = self.run(number, test).filter(Run::succeeded) else {
            return PlayResult::Crashed;
        };
        let (program, printed) = (self.screener.program, run.stdout.text());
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

    /// Whether the candidate got a fair try: it ran whenever it was asked to, or failed through its own fault.
    pub fn was_tried(&self, number: usize) -> bool {
        self.states[number] != CandidateState::Untried
    }

    /// Whether the candidate has failed so badly, for example by not building, that it will not be run again.
    pub fn is_broken(&self, number: usize) -> bool {
        self.states[number] == CandidateState::Broken
    }

    /// Whether the worker could not run this candidate, which therefore needs a fresh process for each case.
    pub fn needs_fresh_process(&self, number: usize) -> bool {
        self.mode != Mode::Fresh
            && self
                .alone
                .as_ref()
                .is_some_and(|(built, _)| *built == number)
    }

    /// Runs candidate `number` on `test`. `None` if the candidate is broken or could not be run.
    pub fn run(&mut self, number: usize, test: &TestCase) -> Option<Run> {
        if self.states[number] != CandidateState::Ready {
            return None;
        }
        let run = if self.screener.budget.is_spent() {
            Err(CandidateState::Untried)
        } else if self.mode == Mode::Fresh || self.needs_fresh_process(number) {
            self.run_alone(number, test)
        } else {
            self.run_batched(number, test)
        };
        match run {
            Ok(run) if run.end != End::Stopped(Stop::Interrupted) => {
                // A run that has to be stopped takes as long as hundreds of others, so the edit gets no second one.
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

    /// Runs the candidate outside the batch's worker: in a fresh process, built from its own source with no fuel limit.
    /// This is the slow way, for [`Mode::Fresh`] and for a candidate that the worker cannot run.
    fn run_alone(&mut self, number: usize, test: &TestCase) -> Result<Run, CandidateState> {
        let Screener {
            program,
            build,
            budget,
            ..
        } = *self.screener;
        let copy = match self.alone.take() {
            Some((built, copy)) if built == number => copy,
            _ => {
                let source = self.tree.with(&self.edits[number].splices);
                build
                    .for_trial(source, BuildKind::AsTheJudge, budget.deadline)?
                    .map_err(|_| CandidateState::Broken)?
            }
        };
        let launch = self.screener.confined(copy.cold());
        self.alone = Some((number, copy));
        Ok(process::run(
            &launch,
            &test.input,
            self.allowance(test, Duration::from_millis(250) + 3 * program.probe().cpu),
        )?)
    }

    /// Runs the candidate in the batch's worker, which is started and prepared first if necessary.
    fn run_batched(&mut self, number: usize, test: &TestCase) -> Result<Run, CandidateState> {
        // Allow extra time where it is needed: valgrind starts slowly, and a JVM compiles in background threads.
        let start = match self.mode {
            Mode::Batched(BuildKind::Memcheck) => Duration::from_secs(3),
            Mode::Batched(BuildKind::Sanitized) => Duration::from_millis(250),
            _ if self.tree.grammar == Grammar::Java => Duration::from_secs(1),
            _ => 2 * self.screener.program.probe().cpu,
        };
        let allowance = self.allowance(test, start);
        let mut worker = match self.screener.worker.take() {
            Some(worker) if self.is_prepared => worker,
            Some(worker) => self.prepared(worker)?,
            None => match (self.worker_launch(), &self.executable) {
                (Some(launch), _) => self.prepared(Worker::start(&launch)?)?,
                // Only Linux has a worker for C and C++.
                (None, Some(executable)) => {
                    let launch = self.screener.confined(executable.cold());
                    self.write_candidate_file(number, test)?;
                    return Ok(process::run(&launch, &test.input, allowance)?);
                }
                (None, None) => return Err(CandidateState::Untried),
            },
        };
        self.write_candidate_file(number, test)?;
        // A worker exits when the candidate does something that it cannot support. The candidate then runs alone.
        let Ok(run) = worker.run(&test.input, allowance) else {
            let run = self.run_alone(number, test)?;
            return if run.succeeded() || self.edits[number].splices.is_empty() {
                Ok(run)
            } else {
                Err(CandidateState::Broken)
            };
        };
        if !run.was_stopped() {
            self.screener.worker = Some(worker);
        }
        Ok(run)
    }

    /// How to start the worker that runs this batch. `None` if the batch did not build, or if there is no worker for it
    /// on this system.
    fn worker_launch(&self) -> Option<Launch> {
        let launch = match self.tree.grammar {
            Grammar::C => self.executable.as_ref()?.warm()?,
            _ => self.screener.build.trial_worker()?,
        };
        Some(self.screener.confined(launch))
    }

    /// Tells `worker` about this batch, in a run that has enough time for starting up and compiling. If that run fails,
    /// every candidate of the batch is marked as untried.
    fn prepared(&mut self, mut worker: Worker) -> Result<Worker, CandidateState> {
        let mut sources = Vec::new();
        if self.tree.grammar == Grammar::Java {
            sources.extend(self.edits.iter().map(|edit| self.source(edit)));
        }
        process::refill(
            &self.screener.candidate_file,
            &format!("0 -1\n{}", sources.join("\0")),
        )?;
        let run = worker.run("", Allowance::new(Duration::from_secs(60), MEMORY));
        self.is_prepared = run.is_ok_and(|run| !run.was_stopped());
        if self.is_prepared {
            return Ok(worker);
        }
        self.states.fill(CandidateState::Untried);
        Err(CandidateState::Untried)
    }

    /// Writes the file `candidate` for a run of candidate `number` on `test`.
    fn write_candidate_file(&mut self, number: usize, test: &TestCase) -> io::Result<()> {
        let is_written = self
            .script
            .as_ref()
            .is_some_and(|(written, _)| *written == number);
        if !is_written && !self.tree.grammar.has_types() {
            self.script = Some((number, self.source(&self.edits[number])));
        }
        let script = self.script.as_ref().map_or("", |(_, source)| source);
        let fuel = fuel::for_game(&test.case, test.seconds);
        process::refill(
            &self.screener.candidate_file,
            &format!("{fuel} {number}\n{script}"),
        )
    }

    /// The source with `edit` and the instrumentation applied.
    fn source(&self, edit: &SourceEdit) -> String {
        self.tree
            .with(self.instrumentation.iter().chain(&edit.splices))
    }

    /// Compiles a C or C++ batch into one executable. Edits that do not compile are marked as broken, and the rest are
    /// compiled again. `None` if no attempt succeeds.
    fn build_executable(&mut self, build_kind: BuildKind) -> Option<Build> {
        let Screener { build, budget, .. } = *self.screener;
        for _ in (0..MAX_COMPILATIONS).take_while(|_| !budget.is_spent()) {
            let ready = self
                .edits
                .iter()
                .enumerate()
                .filter(|(number, _)| self.states[*number] == CandidateState::Ready);
            let source = match self.edits {
                [only] => self.source(only),
                _ => switches::with_switches(
                    self.tree,
                    ready,
                    &self.instrumentation,
                    self.screener.is_cpp(),
                ),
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

    /// The limits for one run on `test`. The time is `start`, for starting up, plus far more than the game should take.
    fn allowance(&self, test: &TestCase, start: Duration) -> Allowance {
        let program = self.screener.program;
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
