//! Looks for a fix, and puts it through all that `test` would.

use std::time::Duration;

use snakediff::Case;
use snakediff::internal::{Budget, Crash, Fault, Finding, Verdict, interrupt};

use super::{Cases, Outcome, Settings, search};
use crate::fix::{self, Control, Hints, Kind, Limit, Patch, Reach, Search, Searched, Tested};
use crate::program::{Build, Options, Program};
use crate::spinner::Spinner;
use crate::syntax::{Grammar, Tree};
use crate::text::pattern;
use crate::words::{Count, Doing, FixNote};

/// As many as `test` tries of a quick program, within as much time as it gives such a program.
const CASES: u64 = 5_000;
const TIME: Duration = Duration::from_secs(3);
/// Several times what solvers write. The number of edits grows with the square of a source's length.
const MOST_TOKENS: usize = 10_000;
const MOST_BYTES: usize = 1 << 20;
const MOST_DEPTH: usize = 150;
/// Added to the seed, so that no seed gives the test the cases that the search has used.
const OTHER_SEED: u64 = 1 << 40;

pub enum FixResult {
    Fixed(Fix),
    NotFound {
        tried: u64,
        limit: Option<Limit>,
    },
    Refused(Reach),
    /// It needs the file that it writes, which no edited copy may.
    WritesOutside(Reach),
    NotSearched(FixNote),
    Failed(std::io::Error),
}

pub struct Fix {
    pub patch: Patch,
    /// How many it passed.
    pub cases: u64,
    /// Its answers are right, but the debug prints are still there.
    pub has_extra_output: bool,
    /// That of its edit, if it has just one.
    kind: Option<Kind>,
    pub saved: Option<std::path::PathBuf>,
}

impl Fix {
    /// Whether a program that this has fixed cannot have had `fault`, however much it behaved like one.
    pub fn rules_out(&self, fault: Fault) -> bool {
        use Fault::*;
        let is_of_a_move = matches!(
            fault,
            AppleStays
                | EatenCellFree
                | EatenCellKeepsApple
                | TailMovesFirst
                | TailUnchecked
                | TailByNeighbour(_)
                | TailFollowsHeading
        );
        let trims_letters = |sign| {
            let trims = pattern!(r#"strip\(|split\(\)|trim\(|equals\(| %c"#);
            self.patch
                .rows
                .iter()
                .any(|row| row.sign == sign && trims.is_match(&row.text))
        };
        match self.kind {
            // Neither a larger size nor a statement before the game changes what is done in each second.
            Some(Kind::Size | Kind::SetUp) => is_of_a_move,
            // A letter that was not recognised was not so for one heading alone.
            Some(Kind::Trap) => {
                matches!(fault, OneBadTurn(..)) && trims_letters('+') && !trims_letters('-')
            }
            _ => false,
        }
    }
}

/// `None` where no fix is looked for: for this verdict, or this language.
pub fn find_fix(
    outcome: &Outcome,
    program: &Program,
    settings: &Settings,
    time: Option<Duration>,
    spinner: &Spinner,
) -> Option<FixResult> {
    let verdicts = [
        Verdict::WrongAnswer,
        Verdict::RuntimeError,
        Verdict::Timeout,
        Verdict::UndefinedBehaviour,
    ];
    let finding = outcome
        .report
        .examination
        .finding
        .as_ref()
        .filter(|finding| verdicts.contains(&finding.failure.verdict))?;
    if time == Some(Duration::ZERO) || interrupt::raised() {
        return None;
    }
    let build = program.build.as_ref()?;
    let grammar = Grammar::of_file(&build.draft.source.name)?;
    let budget = fix::Budget::starting_now(time);
    let Some(tree) = editable(grammar, &build.draft.source.text) else {
        return Some(FixResult::NotSearched(FixNote::TooLarge(
            Count(MOST_TOKENS as u64),
            MOST_DEPTH,
        )));
    };
    let reach = match fix::reach(&build.draft, &tree) {
        Some(reach) if reach.is_refused() => return Some(FixResult::Refused(reach)),
        reach => reach,
    };
    let control = match Control::new(program, finding) {
        Ok(control) => control,
        Err(error) => return Some(FixResult::Failed(error)),
    };
    if let Some(reach) = reach
        && !control.holds_when_confined()
        && !interrupt::raised()
    {
        return Some(FixResult::WritesOutside(reach));
    }
    let search = Search {
        program,
        build,
        grammar,
        counterexample: &finding.case,
        control,
        hints: hints(outcome, finding),
        jobs: settings.jobs.min(8),
        budget,
        spinner,
    };
    Some(
        match search.run(|text| test(program, build, text, &finding.case, settings, spinner)) {
            Ok(Searched::Found(fix, kind)) => FixResult::Fixed(Fix { kind, ..fix }),
            Ok(Searched::NotFound { tried, limit }) => FixResult::NotFound { tried, limit },
            Ok(Searched::ControlFailed) => FixResult::NotSearched(FixNote::ControlFailed),
            Err(error) => FixResult::Failed(error),
        },
    )
}

/// The source's tree, unless it is too long or too deeply nested to be edited.
fn editable(grammar: Grammar, text: &str) -> Option<Tree> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let tree = Tree::parse(grammar, text.into());
    let tokens = tree
        .nodes()
        .filter(|node| node.children().next().is_none())
        .count();
    (tokens <= MOST_TOKENS && tree.depth <= MOST_DEPTH).then_some(tree)
}

/// Tests the user's file with the edit in it, from its bytes, as a file of its own.
fn test(
    original: &Program,
    build: &Build,
    text: &str,
    counterexample: &Case,
    settings: &Settings,
    spinner: &Spinner,
) -> Tested<Fix> {
    spinner.show(Doing::TestingFix);
    let draft = &build.draft;
    let options = Options {
        confined: true,
        ..settings.options
    };
    if interrupt::raised() {
        return Tested::Failed(None);
    }
    let Some(patch) = Patch::of(draft, text) else {
        return Tested::Failed(None);
    };
    let Ok(copy) = build.of_edited_file(patch.bytes.clone(), options) else {
        return Tested::Failed(None);
    };
    let source = &copy.draft.source;
    if Grammar::of_file(&source.name)
        .is_none_or(|grammar| fix::is_refused(&copy.draft, grammar, &source.text))
    {
        return Tested::Failed(None);
    }
    let Ok(program) = Program::of_build(copy, options) else {
        return Tested::Failed(None);
    };
    let first = std::iter::once(counterexample)
        .chain(settings.own_tests.iter().map(|test| &test.case))
        .cloned()
        .collect();
    let seed = settings.cases.seed().unwrap_or(0).wrapping_add(OTHER_SEED);
    let settings = Settings {
        cases: Cases::Selected {
            first,
            seed,
            count: CASES,
        },
        own_tests: Vec::new(),
        budget: Budget {
            time: Some(TIME),
            enough: None,
        },
        jobs: settings.jobs,
        shrink_time: None,
        options,
    };
    let examination = search::verdict(&program, &[], &settings, &Spinner::hidden());
    let has_extra_output = examination.verdict == Verdict::ExtraOutput && original.prints_more();
    match examination.verdict == Verdict::Ok || has_extra_output {
        true if !interrupt::raised() => Tested::Passed(Fix {
            patch,
            cases: examination.tally.cases,
            has_extra_output,
            kind: None,
            saved: None,
        }),
        _ => Tested::Failed(examination.finding.map(|finding| finding.case)),
    }
}

fn hints(outcome: &Outcome, finding: &Finding) -> Hints {
    let theories = &outcome.report.examination.diagnosis.theories;
    let mut kinds: Vec<Kind> = theories
        .iter()
        .flat_map(|theory| &theory.faults)
        .flat_map(|&fault| usual_edits(fault))
        .copied()
        .collect();
    if kinds.is_empty()
        && [Verdict::RuntimeError, Verdict::UndefinedBehaviour].contains(&finding.failure.verdict)
    {
        kinds = vec![Kind::Guard, Kind::Size];
    }
    Hints {
        kinds,
        line: finding.failure.line,
        is_uninitialised: finding.failure.crash == Some(Crash::Uninitialised),
    }
}

fn usual_edits(fault: Fault) -> &'static [Kind] {
    match fault {
        Fault::StartCellFree => &[Kind::SetUp],
        Fault::AppleStays | Fault::EatenCellFree | Fault::EatenCellKeepsApple => &[Kind::Insertion],
        Fault::GivesUp(_)
        | Fault::LoopTooShort(_)
        | Fault::TurnTableShort
        | Fault::Board100Overflow => &[Kind::Size],
        Fault::TurnListOverrun { .. }
        | Fault::StopsAfterLastTurn { .. }
        | Fault::MissingWall(_) => &[Kind::Guard],
        Fault::TailMovesFirst
        | Fault::TailUnchecked
        | Fault::TurnOneSecondEarly
        | Fault::TurnOneSecondLate => &[Kind::Move],
        Fault::AppleAxesSwapped | Fault::LeftRightSwapped => &[Kind::Swap],
        Fault::TooDeepRecursion { .. }
        | Fault::NeverTurns
        | Fault::NeverBites
        | Fault::AlwaysTurns(_) => &[Kind::Trap],
        _ => &[],
    }
}
