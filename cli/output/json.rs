//! An outcome as one line of JSON. Its fields are public interface, and it is English in every locale.

use serde::Serialize;
use snakediff::internal::{Breach, paragraphs};

use crate::document::Place;
use crate::examine::{Effect, Outcome, Proposal, Step};
use crate::words::Say;

#[derive(Serialize)]
struct Line<'a> {
    subject: &'a str,
    verdict: String,
    cases: u64,
    /// A string, since many JSON readers lose the low bits of a 64-bit number.
    seed: Option<String>,
    input: Option<String>,
    expected: Option<u32>,
    actual: Option<&'a str>,
    mistake: Option<&'a str>,
    mistakes: Vec<&'a str>,
    condition: Option<String>,
    departure: Option<Departure>,
    fix: Option<Fix<'a>>,
    partial_fix: Option<Fix<'a>>,
    tests: Option<Tests>,
    notes: Vec<String>,
    saved: Option<String>,
    replay: Option<&'a str>,
}

#[derive(Serialize)]
struct Fix<'a> {
    saved: Option<String>,
    /// With `--hint` there is none.
    diff: Option<&'a str>,
    lines: Vec<usize>,
    /// In a notebook, the cell of each of those lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<usize>,
    cases: u64,
    #[serde(flatten)]
    counts: Option<StepCounts>,
}

#[derive(Serialize)]
struct StepCounts {
    failed: u64,
    mended: u64,
    mends_input: bool,
}

impl<'a> Fix<'a> {
    fn of(proposal: &'a Proposal, source: &str) -> Self {
        let places: Vec<Place> = proposal
            .patch
            .lines()
            .into_iter()
            .map(|line| Place::of(source, line))
            .collect();
        let (cases, counts) = match proposal.effect {
            Effect::Fix { cases, .. } => (cases, None),
            Effect::Step(Step {
                cases,
                failed,
                mended,
                mends_counterexample,
            }) => (
                cases,
                Some(StepCounts {
                    failed,
                    mended,
                    mends_input: mends_counterexample,
                }),
            ),
        };
        Self {
            saved: proposal
                .saved
                .iter()
                .flatten()
                .next()
                .map(|path| path.to_string_lossy().into_owned()),
            diff: (!proposal.is_hint).then_some(&proposal.patch.diff),
            lines: places.iter().map(|place| place.line).collect(),
            cells: places.iter().filter_map(|place| place.cell).collect(),
            cases,
            counts,
        }
    }
}

/// Where the named mistake's game leaves the true one.
#[derive(Serialize)]
struct Departure {
    second: u32,
    part: &'static str,
}

fn part(breach: Option<Breach>) -> &'static str {
    match breach {
        Some(Breach::WrongMove { .. }) => "head",
        Some(Breach::WrongLength { .. }) => "length",
        Some(Breach::WrongTail { .. }) => "body",
        Some(Breach::WrongAnswer { .. }) => "clock",
        Some(Breach::WallIgnored(_) | Breach::SnakeIgnored(_) | Breach::EndedEarly(_)) | None => {
            "end"
        }
    }
}

#[derive(Serialize)]
struct Tests {
    passed: usize,
    total: usize,
}

pub fn render(outcome: &Outcome) -> String {
    let (report, examination) = (&outcome.report, &outcome.report.examination);
    let finding = examination.finding.as_ref();
    let story = report.story();
    let explanation = paragraphs(report, story.as_ref());
    let proposal = |is_fix| {
        let proposal = outcome
            .proposal()
            .filter(|proposal| proposal.is_fix() == is_fix)?;
        Some(Fix::of(
            proposal,
            outcome.source.as_deref().unwrap_or_default(),
        ))
    };
    let line = Line {
        subject: &report.subject,
        verdict: examination.verdict.to_string(),
        cases: examination.cases,
        seed: report.seed.map(|seed| seed.to_string()),
        input: finding.map(|finding| finding.case.to_string()),
        expected: finding.map(|finding| finding.failure.expected),
        actual: finding.map(|finding| finding.failure.actual.as_str()),
        mistake: examination.mistakes().first().copied(),
        mistakes: examination.mistakes(),
        condition: examination.condition.as_ref().map(Say::english),
        departure: story
            .and_then(|story| story.departure)
            .map(|(second, breach)| Departure {
                second,
                part: part(breach),
            }),
        fix: proposal(true),
        partial_fix: proposal(false),
        tests: outcome
            .own_tests
            .map(|(passed, total)| Tests { passed, total }),
        notes: (examination
            .obstacle
            .iter()
            .map(|obstacle| obstacle.whole.english()))
        .chain(super::fix::sentences(outcome).iter().map(Say::english))
        .chain(explanation.iter().map(Say::english))
        .chain(examination.notes.iter().map(Say::english))
        .collect(),
        saved: outcome
            .saved
            .as_ref()
            .map(|path| path.to_string_lossy().into_owned()),
        replay: outcome.replay.as_deref(),
    };
    serde_json::to_string(&line).expect("strings and numbers always serialise") + "\n"
}
