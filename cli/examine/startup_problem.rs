//! Explains why a program fails before it plays any game, where an experiment can show the reason.
//!
//! The experiments compare a few short runs with the run on the probe, the easy game that every program gets first.
//! `solution` puts the explanation in the report, and `fixing` uses some of the checks to skip an unfinished
//! program.

use snakediff::internal::{FailureKind, Finding};

use crate::process::Run;
use crate::program::{PROBE, PreparedSource, Program, STRAIGHT_ON, never_called};
use crate::text::{clipped, pattern};
use crate::words::StartupProblem::{self, *};

/// The probe in the input formats of other judges and books. Each comes with a sentence on what a program that accepts
/// it expects, and one on what the judge gives instead.
const OTHER_FORMATS: [(&str, StartupProblem, StartupProblem); 5] = [
    ("1\n23\n1\n1 3\n2\n14 D\n60 L\n", WantsCount, GivesOneCase),
    ("23 1\n1 3\n2\n14 D\n60 L\n", WantsTwoOnALine, GivesOwnLines),
    (
        "23\n1\n2\n1 3\n14 D\n60 L\n",
        WantsTurnsFirst,
        GivesApplesFirst,
    ),
    ("23 1 2\n1 3\n14 D\n60 L\n", WantsThreeOnALine, GivesInOrder),
    ("23 1 1 3 2 14 D 60 L\n", WantsOneLine, GivesManyLines),
];

/// A case of problem 10875, which is also called "뱀", and its answer.
const OTHER_PROBLEM: (&str, &str) = ("20\n2\n7 L\n9 R\n", "30");

/// Returns sentences that explain why the program never plays a game. The first sums up the others. Returns `None` if
/// the program answers the probe, if the failure is neither a wrong answer nor a crash, or if no reason is found.
pub fn explain(program: &Program, finding: &Finding) -> Option<Vec<StartupProblem>> {
    let (probe, kind) = (program.probe(), finding.failure.kind);
    if program.answers_probe(probe)
        || !matches!(kind, FailureKind::WrongAnswer | FailureKind::RuntimeError)
    {
        return None;
    }
    // Only Python and JavaScript programs have to call their own `main`.
    let is_script = program
        .build
        .as_ref()
        .is_some_and(|build| ["Python", "PyPy", "JavaScript"].contains(&build.language.name));
    let uncalled = || {
        program
            .prepared()?
            .uncalled_function()
            .filter(|name| name != "main" || is_script && probe.stdout.total() == 0)
    };
    let with_uncalled = |cause: Vec<_>| {
        uncalled()
            .into_iter()
            .flat_map(never_called)
            .chain(cause)
            .collect()
    };
    let when_ignoring_input = || {
        ignores_input(program, finding).map(|cause| {
            if probe.succeeded() {
                with_uncalled(cause)
            } else {
                cause
            }
        })
    };
    missing_main(program)
        .map(with_uncalled)
        .or_else(|| missing_module(program))
        .or_else(|| other_format(program))
        .or_else(|| other_problem(program))
        .or_else(when_ignoring_input)
}

fn missing_main(program: &Program) -> Option<Vec<StartupProblem>> {
    let stderr = program.probe().stderr.text();
    let entry = &program.prepared()?.entry;
    let is_missing = pattern!(
        r"Error: Main method (not found|is not static|must return)|Could not find or load main class"
    );
    let wanted = if entry.ends_with("Kt") {
        NoKotlinMain
    } else {
        NoJavaMain
    };
    is_missing.is_match(&stderr).then(|| vec![wanted, NoGame])
}

fn missing_module(program: &Program) -> Option<Vec<StartupProblem>> {
    let stderr = program.probe().stderr.text();
    let found =
        pattern!(r"(?:Cannot find module|No module named) '([^'\n]+)'").captures(&stderr)?;
    Some(vec![NeedsModule(clipped(&found[1])), OneFileOnly])
}

/// Detects a solution to problem 10875, which has the same title.
fn other_problem(program: &Program) -> Option<Vec<StartupProblem>> {
    let run = program.run_briefly(OTHER_PROBLEM.0).ok()?;
    (run.succeeded() && run.stdout.text().trim() == OTHER_PROBLEM.1)
        .then(|| vec![OtherProblem, AnswersOtherProblem])
}

/// Detects a program that answers the probe only in one of the `OTHER_FORMATS`.
fn other_format(program: &Program) -> Option<Vec<StartupProblem>> {
    let works = |input| {
        program
            .run_briefly(input)
            .is_ok_and(|run| program.answers_probe(&run))
    };
    // The ordinary probe must fail again, since a program that fails at random may pass another format by luck.
    let (_, wants, gets) = OTHER_FORMATS
        .into_iter()
        .find(|(input, ..)| works(input) && !works(PROBE.0))?;
    Some(vec![wants, gets, WorksInOwnForm])
}

/// Detects a program that behaves the same on the probe, the failing case, another easy game and empty input.
fn ignores_input(program: &Program, finding: &Finding) -> Option<Vec<StartupProblem>> {
    let all = |run: &Run| (run.end, run.stdout.text(), run.stderr.text());
    let inputs = [finding.case.to_string(), STRAIGHT_ON.into(), String::new()];
    let same = |input: &String| {
        program
            .run_briefly(input)
            .is_ok_and(|run| all(&run) == all(program.probe()))
    };
    let sentence = match program.probe() {
        probe if probe.succeeded() => PrintsTheSame,
        probe if program.behaviour(probe).exception.is_some() => FailsTheSame,
        _ => return None,
    };
    inputs.iter().all(same).then(|| vec![sentence])
}

/// Whether the program crashes in each of three easy games that end differently. Such a crash may come before the game
/// starts.
pub fn crashes_in_every_game(program: &Program) -> bool {
    const AT_THE_TOP_WALL: &str = "9\n1\n5 5\n2\n2 L\n60 D\n";
    const IN_A_BITE: &str = "9\n4\n1 2\n1 3\n1 4\n1 5\n4\n4 D\n5 D\n6 D\n60 D\n";
    let crashes = |input| program.run_briefly(input).is_ok_and(|run| !run.succeeded());
    !program.probe().succeeded() && crashes(AT_THE_TOP_WALL) && crashes(IN_A_BITE)
}

/// Whether the program behaves the same on the counterexample and on two easy games with different answers.
pub fn ignores_the_game(program: &Program, finding: &Finding) -> bool {
    let on_probe = program.behaviour(program.probe());
    let does_the_same = |input: &str| {
        program
            .run_briefly(input)
            .is_ok_and(|run| program.behaviour(&run) == on_probe)
    };
    !program.probe().was_stopped()
        && [&finding.case.to_string(), STRAIGHT_ON]
            .into_iter()
            .all(does_the_same)
}

/// Whether the source seems to test a turn's letter and to print something. No edit can write either from scratch.
pub fn has_the_parts_of_a_game(prepared: &PreparedSource) -> bool {
    let has =
        |pattern: &regex_lite::Regex| prepared.files().any(|file| pattern.is_match(&file.text));
    has(pattern!(r#"(?i)["'`][DL]\b|\b[DL] ?:|\b(68|76)\b"#))
        && has(pattern!(r"print|cout|puts|stdout|console\.|write"))
}
