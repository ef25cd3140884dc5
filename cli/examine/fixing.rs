//! Decides whether to search for a fix, and starts the search. `commands::fixing` calls it once a program has failed.
//!
//! [`find_fix`] checks that the source is small enough to edit and that edited copies can run confined. It then runs
//! `fix::FixSearch`, with hints from the diagnosis and with `edited_copy` as the final test of a fix.

use std::time::Duration;

use snakediff::internal::Fault;

use super::Examination;
use super::edited_copy::CopyTest;
use super::{Fix, FixResult, Report, Settings, startup_problem};
use crate::fix::{self, ControlExperiment, EditKind, FixSearch, FixSearchResult, Hints};
use crate::interrupt;
use crate::process;
use crate::program::Program;
use crate::spinner::Spinner;
use crate::syntax::{Grammar, Tree};
use crate::verdict::Verdict;
use crate::words::{Activity, Count, FixNote, StartupProblem};

/// The most tokens that a source may have to be searched, which is several times the size of a usual solution. The
/// number of edits grows with the square of a source's length.
const MAX_TOKENS: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;
/// The deepest syntax tree that a source may have to be searched.
const MAX_DEPTH: usize = 150;

/// The user's options for the search for a fix.
#[derive(Clone, Copy)]
pub struct FixOptions {
    /// A wall-clock time limit, which replaces the default limit on work.
    pub time: Option<Duration>,
    /// Whether edited copies may run even on a system that cannot confine them.
    pub may_run_unconfined: bool,
}

/// Whether the report's verdict is one that an edit could fix, and the program is in a language that can be edited.
pub fn may_get_fix(report: &Report) -> bool {
    let verdicts = [
        Verdict::WrongAnswer,
        Verdict::RuntimeError,
        Verdict::Timeout,
        Verdict::UndefinedBehaviour,
    ];
    let prepared = report.program.as_ref().and_then(Program::prepared);
    // No small edit helps a program that solves another problem, or that needs a missing module.
    let is_beyond_edits = matches!(
        report.startup_problem.first(),
        Some(StartupProblem::OtherProblem | StartupProblem::NeedsModule(_))
    );
    verdicts.contains(&report.examination.verdict)
        && !is_beyond_edits
        && prepared.is_some_and(|prepared| Grammar::of_file(&prepared.source.name).is_some())
}

/// Searches for a fix for a program that [`may_get_fix`], or says why it cannot. Returns `None` if the report has no
/// counterexample or no source to edit, or if the user interrupts the check of the confinement.
pub fn find_fix(
    report: &Report,
    program: &Program,
    settings: &Settings,
    FixOptions {
        time,
        may_run_unconfined,
    }: FixOptions,
    spinner: &Spinner,
) -> Option<FixResult> {
    let examination = &report.examination;
    let (finding, build) = (examination.finding.as_ref()?, program.build.as_ref()?);
    let grammar = Grammar::of_file(&build.prepared.source.name)?;
    let budget = fix::FixBudget::starting_now(time);
    if !is_editable(grammar, &build.prepared.source.text) {
        return Some(FixResult::NotSearched(FixNote::TooLarge(
            Count(MAX_TOKENS as u64),
            MAX_DEPTH,
        )));
    }
    let is_confined = process::confinement_holds();
    if interrupt::raised() {
        return None;
    }
    if !is_confined && !may_run_unconfined {
        return Some(FixResult::CannotConfine);
    }
    let control = match ControlExperiment::new(program, finding) {
        Ok(control) => control,
        Err(error) => return Some(FixResult::Failed(error)),
    };
    if is_confined
        && let Some(run) = control.run_spoiled_by_confinement()
        && !interrupt::raised()
    {
        return Some(FixResult::NotSearched(FixNote::NeedsOutside(
            program.describe(&run),
        )));
    }
    // Skip an unfinished program, which no small edit can complete, unless the user asked for a search by giving a
    // time.
    if time.is_none()
        && !startup_problem::has_the_parts_of_a_game(&build.prepared)
        && startup_problem::ignores_the_game(program, finding)
    {
        return Some(FixResult::NotSearched(FixNote::Unfinished));
    }
    let search = FixSearch {
        program,
        build,
        grammar,
        counterexample: &finding.case,
        control,
        hints: hints(examination),
        is_confined,
        jobs: settings.jobs.min(8),
        budget,
        spinner,
    };
    let test = CopyTest {
        original: program,
        build,
        finding,
        settings,
        is_confined,
    };
    let searched = search.run(|text| {
        spinner.show(Activity::TestingFix);
        test.run(text)
    });
    Some(match searched {
        Ok(FixSearchResult::Found(fix, kind)) => FixResult::Found(Fix { kind, ..fix }),
        Ok(FixSearchResult::NotFound { tried, limit }) => FixResult::NotFound { tried, limit },
        Ok(FixSearchResult::ControlFailed) => FixResult::NotSearched(FixNote::ControlFailed),
        Err(error) => FixResult::Failed(error),
    })
}

/// Whether the source is within the limits on length and nesting.
fn is_editable(grammar: Grammar, text: &str) -> bool {
    if text.len() > MAX_BYTES {
        return false;
    }
    let tree = Tree::parse(grammar, text.into());
    let tokens = tree
        .nodes()
        .filter(|node| node.children().next().is_none())
        .count();
    tokens <= MAX_TOKENS && tree.depth <= MAX_DEPTH
}

/// Turns the diagnosis and the details of a crash into hints on which edits to try first.
fn hints(examination: &Examination) -> Hints {
    let theories = &examination.diagnosis.theories;
    let mut kinds: Vec<EditKind> = theories
        .iter()
        .flat_map(|theory| &theory.faults)
        .flat_map(|&fault| usual_edits(fault))
        .copied()
        .collect();
    if kinds.is_empty()
        && [Verdict::RuntimeError, Verdict::UndefinedBehaviour].contains(&examination.verdict)
    {
        kinds = vec![EditKind::Guard, EditKind::Size];
    }
    Hints {
        kinds,
        line: examination.details.line,
        is_uninitialised: examination.details.reads_uninitialised,
    }
}

/// The kinds of edit that usually fix `fault`.
fn usual_edits(fault: Fault) -> &'static [EditKind] {
    match fault {
        Fault::StartCellFree => &[EditKind::SetUp],
        Fault::AppleStays | Fault::EatenCellFree | Fault::EatenCellKeepsApple => {
            &[EditKind::Insertion]
        }
        Fault::GivesUp(_)
        | Fault::LoopTooShort(_)
        | Fault::TurnTableShort
        | Fault::Board100Overflow => &[EditKind::Size],
        Fault::TurnListOverrun { .. }
        | Fault::StopsAfterLastTurn { .. }
        | Fault::MissingWall(_) => &[EditKind::Guard],
        Fault::TailMovesFirst
        | Fault::TailUnchecked
        | Fault::TurnOneSecondEarly
        | Fault::TurnOneSecondLate => &[EditKind::Move],
        Fault::AppleAxesSwapped | Fault::LeftRightSwapped => &[EditKind::Swap],
        Fault::TooDeepRecursion { .. }
        | Fault::NeverTurns
        | Fault::NeverBites
        | Fault::AlwaysTurns(_) => &[EditKind::Trap],
        _ => &[],
    }
}
