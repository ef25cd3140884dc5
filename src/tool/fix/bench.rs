//! Runs many edited copies of one program quickly. What it says only steers the search.
//!
//! Each language has a worker as in `process/worker.rs`, which before each run reads the file
//! `candidate`: the fuel, a space and the copy's number; then from the next line on a script's
//! source. The number -1 prepares a batch, and for Java its sources follow, with a NUL between them.

use std::fs::File;
use std::io;
use std::time::Duration;

use tempfile::TempDir;

use super::edits::Edit;
use super::{fuel, safety, switches};
use crate::harness::case::Case;
use crate::harness::subject::interrupt::Deadline;
use crate::tool::process::{self, Allowance, Launch, Run, Worker};
use crate::tool::program::{Build, Flavour, Program};
use crate::tool::syntax::{Grammar, Splice, Tree, spliced};

/// Errors in templates come to light one round at a time.
const MOST_COMPILATIONS: usize = 8;

/// A case, ready to be fed to thousands of candidates.
pub struct Exercise {
    pub case: Case,
    pub seconds: u32,
    input: String,
}

impl Exercise {
    pub fn new(case: Case) -> Self {
        Self { seconds: crate::harness::api::solve(&case), input: case.to_string(), case }
    }
}

/// Where a candidate is.
enum Candidate {
    /// In the worker or the executable of its batch.
    InBatch,
    Script(String),
    Broken,
}

pub struct Bench<'a> {
    program: &'a Program,
    build: &'a Build,
    deadline: Deadline,
    folder: TempDir,
    note: File,
    candidates: Vec<Candidate>,
    refused: Vec<bool>,
    /// Java's sources, kept since a new worker must compile them again.
    batch: String,
    flavour: Flavour,
    /// That of a batch of C or C++.
    executable: Option<Build>,
    worker: Option<Worker>,
    is_prepared: bool,
}

impl<'a> Bench<'a> {
    pub fn new(program: &'a Program, build: &'a Build, deadline: Deadline) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(build.folder())?;
        let note = File::create(folder.path().join("candidate"))?;
        let (candidates, batch, executable, worker, is_prepared) = Default::default();
        Ok(Self {
            program,
            build,
            deadline,
            folder,
            note,
            candidates,
            refused: Vec::new(),
            batch,
            flavour: Flavour::Checked,
            executable,
            worker,
            is_prepared,
        })
    }

    /// Whether the edit needs a build of its own, which takes as long as a whole batch of others.
    pub fn is_apart(&self, tree: &Tree, edit: &Edit) -> bool {
        tree.grammar == Grammar::C && !switches::is_switchable(tree, edit, self.is_cpp())
    }

    fn is_cpp(&self) -> bool {
        self.build.language.name != "C"
    }

    /// Gets ready to run `tree` with each of `edits`. `flavour` is how C and C++ are checked.
    ///
    /// An edit that is apart comes alone. False if the batch could not be built, and so none of it can be tried.
    pub fn load(&mut self, tree: &Tree, edits: &[Edit], flavour: Flavour) -> bool {
        let mut fixed = fuel::burners(tree);
        fixed.extend(
            tree.nodes().find(|node| node.kind() == "package_declaration").map(|line| line.replaced("")),
        );
        let source = |edit: &Edit| spliced(&tree.text, 0..tree.text.len(), fixed.iter().chain(&edit.splices));
        self.flavour = flavour;
        self.candidates = edits.iter().map(|_| Candidate::InBatch).collect();
        let is_refused = |edit: &Edit| {
            let text = spliced(&tree.text, 0..tree.text.len(), &edit.splices);
            safety::is_refused(&self.build.draft, tree.grammar, &text)
        };
        // An edit can make a means out of harmless parts, as `os.remove` out of `os.read` and `queue.remove`.
        self.refused = edits.iter().map(|edit| !process::can_confine() && is_refused(edit)).collect();
        match (tree.grammar, edits) {
            (_, []) => {}
            (Grammar::Python | Grammar::JavaScript, _) => {
                self.candidates = edits.iter().map(source).map(Candidate::Script).collect()
            }
            (Grammar::Java, _) => {
                (self.batch, self.is_prepared) =
                    (edits.iter().map(source).collect::<Vec<_>>().join("\0"), false);
            }
            (Grammar::C, [only]) => {
                (self.worker, self.executable) = (None, self.build.for_trial(&source(only), flavour).ok());
            }
            (Grammar::C, _) => {
                (self.worker, self.executable) = (None, self.build_batch(tree, edits, &fixed));
                return self.executable.is_some();
            }
        }
        true
    }

    /// Leaves out the edits that do not compile.
    fn build_batch(&mut self, tree: &Tree, edits: &[Edit], fixed: &[Splice]) -> Option<Build> {
        for _ in (0..MOST_COMPILATIONS).take_while(|_| !self.deadline.has_passed()) {
            let is_sound = |&(number, _): &(usize, _)| matches!(self.candidates[number], Candidate::InBatch);
            let source = switches::with_switches(
                tree,
                edits.iter().enumerate().filter(is_sound),
                fixed,
                self.is_cpp(),
            );
            match self.build.for_trial(&source, self.flavour) {
                Ok(build) => return Some(build),
                Err(complaint) => {
                    let blamed =
                        Some(switches::blamed(&complaint, edits)).filter(|blamed| !blamed.is_empty())?;
                    blamed.into_iter().for_each(|number| self.candidates[number] = Candidate::Broken);
                }
            }
        }
        None
    }

    /// Whether candidate `number` ends well, with the right answer.
    pub fn passes(&mut self, number: usize, exercise: &Exercise) -> bool {
        let right = exercise.seconds.to_string();
        self.run(number, exercise).filter(Run::succeeded).is_some_and(|run| {
            let printed = run.stdout.text();
            printed.trim() == right
                || self.program.prints_more() && self.program.answer_in(&printed) == Some(right)
        })
    }

    fn run(&mut self, number: usize, exercise: &Exercise) -> Option<Run> {
        if self.refused[number] || matches!(self.candidates[number], Candidate::Broken) {
            return None;
        }
        // A JVM's compiler threads work on in the background, and a new JVM takes seconds to get ready.
        let is_slow = self.flavour == Flavour::Memcheck || !self.batch.is_empty();
        let time = Duration::from_micros(
            if is_slow { 10 } else { 1 } * (300_000 + 200 * u64::from(exercise.seconds)),
        );
        let allowance = Allowance { output: 4 << 20, files: Some(64 << 20), ..Allowance::new(time, 2 << 30) };
        let mut worker = self.worker.take();
        if worker.is_none() || !self.is_prepared {
            let (launch, is_worker) = self.launch()?;
            if !is_worker {
                self.write_note(number, exercise)?;
                return process::run(&launch, &exercise.input, allowance).ok();
            }
            worker = Some(self.prepared(worker.or_else(|| Worker::start(&launch).ok())?)?);
        }
        self.write_note(number, exercise)?;
        let run = worker.as_mut()?.run(&exercise.input, allowance).ok()?;
        self.worker = worker.filter(|_| !run.was_stopped());
        Some(run)
    }

    /// How the candidate at hand starts, and whether as a worker. Only Linux has one for C and C++.
    fn launch(&self) -> Option<(Launch, bool)> {
        let (launch, is_worker) = match self.build.language.is_c_like {
            true => {
                let build = self.executable.as_ref()?;
                build.warm().map_or_else(|| (build.cold(), false), |launch| (launch, true))
            }
            false => (self.build.trial_worker()?, true),
        };
        let folder = self.folder.path().to_owned();
        Some((Launch { confined_to: Some(folder.clone()), folder, ..launch }, is_worker))
    }

    /// A first run, with time to start up and to compile.
    fn prepared(&mut self, mut worker: Worker) -> Option<Worker> {
        process::refill(&self.note, &format!("0 -1\n{}", self.batch)).ok()?;
        let run = worker
            .run("", Allowance::new(Duration::from_secs(60), 2 << 30))
            .ok()
            .filter(|run| !run.was_stopped());
        self.is_prepared = run.is_some();
        if run.is_none() {
            self.candidates.fill_with(|| Candidate::Broken);
        }
        run.map(|_| worker)
    }

    fn write_note(&self, number: usize, exercise: &Exercise) -> Option<()> {
        let source = if let Candidate::Script(source) = &self.candidates[number] { source } else { "" };
        process::refill(
            &self.note,
            &format!("{} {number}\n{source}", fuel::for_game(&exercise.case, exercise.seconds)),
        )
        .ok()
    }
}
