//! The real test of an edit: the user's file with the edit in it, from its bytes, as a file of its own.

use std::sync::Mutex;
use std::time::Duration;

use snakediff::Case;
use snakediff::internal::{Budget, Finding, Subject, Verdict, for_solutions, gauntlet, interrupt};

use super::{Cases, Effect, Proposal, Settings, Step, search};
use crate::fix::{Patch, Tested};
use crate::process::WORK_CLOCK;
use crate::program::{Build, Flavour, Options, Program, Runner, Start, sanitizer_cannot_start};
use crate::spinner::Spinner;

/// After the fixed cases a copy gets more, up to this many in all or until this much work is done.
const CASES: usize = 2_000;
const WORK: Duration = Duration::from_secs(3);
/// Added to the seed, so that no seed gives the test the cases that the search has used.
const OTHER_SEED: u64 = 1 << 40;

pub struct CopyTest<'a> {
    pub original: &'a Program,
    pub build: &'a Build,
    pub finding: &'a Finding,
    pub settings: &'a Settings,
    pub is_confined: bool,
}

impl CopyTest<'_> {
    fn options(&self) -> Options {
        Options {
            is_edited_copy: true,
            is_confined: self.is_confined,
            ..self.settings.options
        }
    }

    fn seed(&self) -> u64 {
        self.settings
            .cases
            .seed()
            .unwrap_or(0)
            .wrapping_add(OTHER_SEED)
    }

    /// The counterexample, and the user's own tests.
    fn known_cases(&self) -> Vec<Case> {
        let own = self.settings.own_tests.iter().map(|test| &test.case);
        std::iter::once(&self.finding.case)
            .chain(own)
            .cloned()
            .collect()
    }

    fn copy(&self, text: &str) -> Option<(Patch, Program)> {
        let patch = Patch::of(&self.build.draft, text).filter(|_| !interrupt::raised())?;
        let copy = self
            .build
            .of_edited_file(patch.bytes.clone(), self.options())
            .ok()?;
        Some((patch, Program::of_build(copy, self.options()).ok()?))
    }

    /// Puts the copy through all that `test` would.
    pub fn as_fix(&self, text: &str) -> Tested<Proposal> {
        let Some((patch, program)) = self.copy(text) else {
            return Tested::Failed(None);
        };
        let settings = Settings {
            cases: Cases::Selected {
                first: self.known_cases(),
                seed: self.seed(),
                count: CASES as u64,
            },
            own_tests: Vec::new(),
            budget: Budget::within(Some(WORK_CLOCK.limit(WORK))),
            jobs: self.settings.jobs,
            shrink_time: None,
            options: self.options(),
        };
        let examination = search::verdict(&program, &[], &settings, &Spinner::hidden());
        let has_extra_output =
            examination.verdict == Verdict::ExtraOutput && self.original.prints_more();
        if interrupt::raised() || examination.verdict != Verdict::Ok && !has_extra_output {
            return Tested::Failed(examination.finding.map(|finding| finding.case));
        }
        let cases = examination.tally.cases;
        Tested::Passed(Proposal::new(
            patch,
            Effect::Fix {
                cases,
                unchecked: examination.tally.unchecked,
                has_extra_output,
                kind: None,
            },
        ))
    }

    /// Runs the program and the copy on the same cases. `None` unless the copy mends some, breaks none, and still fails one.
    pub fn as_step(&self, text: &str) -> Option<Proposal> {
        let (patch, copy) = self.copy(text)?;
        // An edit can hide undefined behaviour by luck, so C and C++ are compared under the sanitizers too.
        let sanitize = |build: &Build| {
            let program = Program::of_build(
                build.again(Flavour::Sanitized, self.options()).ok()?,
                self.options(),
            )
            .ok()?;
            (!sanitizer_cannot_start(&program.probe().stderr.text())).then_some(program)
        };
        let mut sanitized = Vec::new();
        if self.build.language.is_c_like
            && self.settings.options.sanitize
            && let Some(original) = sanitize(self.build)
        {
            sanitized = vec![original, sanitize(copy.build.as_ref()?)?];
        }
        let sides = || {
            [(self.original, 0), (&copy, 1)]
                .map(|(program, side)| Side::new(program, sanitized.get(side)))
        };

        let known = [&self.known_cases(), gauntlet()].concat();
        let mut on_known = Vec::new();
        let [mut before, mut after] = sides();
        for case in &known {
            on_known.push((before.fails(case), after.fails(case)));
            if on_known.last() == Some(&(false, true)) {
                return None;
            }
        }

        let end = WORK_CLOCK.limit(2 * WORK).start();
        let unused = for_solutions(self.seed(), &[])
            .skip(gauntlet().len())
            .take(CASES);
        let (unused, on_unused) = (Mutex::new(unused), Mutex::new(Vec::new()));
        let next = || {
            let seen = on_unused.lock().expect("no thread panics");
            if seen.contains(&(false, true)) || end.has_passed() {
                return None;
            }
            unused.lock().expect("no thread panics").next()
        };
        std::thread::scope(|scope| {
            for _ in 0..self.settings.jobs {
                scope.spawn(|| {
                    let [mut before, mut after] = sides();
                    while let Some(case) = next() {
                        let fails = (before.fails(&case), after.fails(&case));
                        on_unused.lock().expect("no thread panics").push(fails);
                    }
                });
            }
        });
        let on_unused = on_unused.into_inner().expect("no thread panics");
        let count = |fails| on_unused.iter().filter(|&&seen| seen == fails).count() as u64;
        let (mended, left, broken) = (
            count((true, false)),
            count((true, true)),
            count((false, true)),
        );
        let has_another_fault = left > 0 || on_known.contains(&(true, true));
        let is_halted =
            interrupt::raised() || self.original.breakdown().or(copy.breakdown()).is_some();
        let step = Step {
            cases: on_unused.len() as u64,
            failed: mended + left,
            mended,
            mends_counterexample: on_known[0] == (true, false),
        };
        // What mends little is more likely a dodge than a cure, above all where few cases passed that it could have broken.
        let one_in = if 4 * step.failed <= 3 * step.cases {
            20
        } else {
            4
        };
        let is_worth_telling = mended > 0 && one_in * mended >= step.failed;
        (is_worth_telling && broken == 0 && has_another_fault && !is_halted)
            .then(|| Proposal::new(patch, Effect::Step(step)))
    }
}

/// A program in each of the builds that it is compared in.
struct Side<'a> {
    runners: Vec<Runner<'a>>,
    /// It has once used up the whole time limit, so a slow run is not waited for again.
    is_known_to_hang: bool,
}

impl<'a> Side<'a> {
    fn new(program: &'a Program, sanitized: Option<&'a Program>) -> Self {
        let programs = std::iter::once(program).chain(sanitized);
        Self {
            runners: programs
                .map(|program| Runner::new(program, Start::Warm))
                .collect(),
            is_known_to_hang: false,
        }
    }

    fn fails(&mut self, case: &Case) -> bool {
        self.runners.iter_mut().any(|runner| {
            let failure = if self.is_known_to_hang {
                runner.judge_hastily(case)
            } else {
                runner.judge(case)
            };
            failure.is_some_and(|failure| {
                self.is_known_to_hang |=
                    matches!(failure.verdict, Verdict::Timeout | Verdict::MemoryLimit);
                failure.is_wrong()
            })
        })
    }
}
