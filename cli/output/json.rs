//! An outcome as one line of JSON. Its fields are public interface, and it is English in every locale.

use serde::Serialize;
use snakediff::internal::{Breach, paragraphs};

use crate::document::Place;
use crate::examine::{self, Outcome};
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
    rules: Vec<Rule>,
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
}

#[derive(Serialize)]
struct Rule {
    name: &'static str,
    passed: Option<bool>,
}

impl<'a> Fix<'a> {
    fn of(fix: &'a examine::Fix, source: &str) -> Self {
        let places: Vec<Place> = fix
            .patch
            .lines()
            .into_iter()
            .map(|line| Place::of(source, line))
            .collect();
        Self {
            saved: fix
                .saved
                .iter()
                .flatten()
                .next()
                .map(|path| path.to_string_lossy().into_owned()),
            diff: (!fix.is_hint).then_some(&fix.patch.diff),
            lines: places.iter().map(|place| place.line).collect(),
            cells: places.iter().filter_map(|place| place.cell).collect(),
            cases: fix.cases,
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
    /// The names of all that failed.
    failed: Vec<String>,
}

pub fn render(outcome: &Outcome) -> String {
    let (report, examination) = (&outcome.report, &outcome.report.examination);
    let finding = examination.finding.as_ref();
    let story = report.story();
    let explanation = paragraphs(report, story.as_ref());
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
        fix: outcome
            .fix()
            .map(|fix| Fix::of(fix, outcome.source.as_deref().unwrap_or_default())),
        rules: outcome
            .rules
            .iter()
            .map(|result| Rule {
                name: result.games.name,
                passed: super::checklist::passed(result),
            })
            .collect(),
        tests: outcome.own_tests.as_ref().map(|score| Tests {
            passed: score.passed(),
            total: score.total,
            failed: score.failed.iter().map(Say::english).collect(),
        }),
        notes: (examination
            .obstacle
            .iter()
            .map(|obstacle| obstacle.whole.english()))
        .chain(super::fix::sentences(outcome).iter().map(Say::english))
        .chain(explanation.iter().map(Say::english))
        .chain(examination.notes.iter().map(Say::english))
        .chain(outcome.next.iter().map(Say::english))
        .collect(),
        saved: outcome
            .saved
            .as_ref()
            .map(|path| path.to_string_lossy().into_owned()),
        replay: outcome.replay.as_deref(),
    };
    serde_json::to_string(&line).expect("strings and numbers always serialise") + "\n"
}
