//! Renders a report as one line of JSON, for `--json`. The fields are a public interface, which `docs/reference.md`
//! describes. The text is English in every locale.

use serde::Serialize;
use snakediff::internal::Violation;

use super::explanation;
use crate::document::SourcePlace;
use crate::examine::{Fix, Report};
use crate::words::Say;

#[derive(Serialize)]
struct JsonReport<'a> {
    subject: &'a str,
    verdict: String,
    cases: u64,
    /// The seed is a string, because many JSON readers lose the low bits of a 64-bit number.
    seed: Option<String>,
    input: Option<String>,
    expected: Option<u32>,
    actual: Option<&'a str>,
    mistake: Option<&'a str>,
    mistakes: Vec<&'a str>,
    condition: Option<String>,
    departure: Option<JsonDeparture>,
    fix: Option<JsonFix<'a>>,
    rules: Vec<JsonRule>,
    tests: Option<JsonTests>,
    notes: Vec<String>,
    saved: Option<String>,
    replay: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    saved: Option<String>,
    /// The fix as a unified diff. `None` with `--hint`.
    diff: Option<&'a str>,
    lines: Vec<usize>,
    /// In a notebook, the cell of each of `lines`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<usize>,
    cases: u64,
}

#[derive(Serialize)]
struct JsonRule {
    name: &'static str,
    passed: Option<bool>,
}

impl<'a> JsonFix<'a> {
    fn of(fix: &'a Fix, source: &str) -> Self {
        let places: Vec<SourcePlace> = fix
            .patch
            .lines()
            .into_iter()
            .map(|line| SourcePlace::of(source, line))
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

/// Where the named mistake's game first differs from the true one.
#[derive(Serialize)]
struct JsonDeparture {
    second: u32,
    part: &'static str,
}

/// Returns the JSON name of the part of the game that `violation` concerns.
fn part(violation: Option<Violation>) -> &'static str {
    match violation {
        Some(Violation::WrongMove { .. }) => "head",
        Some(Violation::WrongLength { .. }) => "length",
        Some(Violation::WrongTail { .. }) => "body",
        Some(Violation::WrongAnswer { .. }) => "clock",
        Some(Violation::WallIgnored(_) | Violation::SnakeIgnored(_) | Violation::EndedEarly(_))
        | None => "end",
    }
}

#[derive(Serialize)]
struct JsonTests {
    passed: usize,
    total: usize,
    /// The names of all the tests that failed.
    failed: Vec<String>,
}

/// Returns the report as one JSON object, followed by a line break.
pub fn render(report: &Report) -> String {
    let examination = &report.examination;
    let finding = examination.finding.as_ref();
    let games = report.games();
    let explanation = explanation::of_report(report, games.as_ref());
    let line = JsonReport {
        subject: &report.subject,
        verdict: examination.verdict.to_string(),
        cases: examination.cases,
        seed: report.seed.map(|seed| seed.to_string()),
        input: finding.map(|finding| finding.case.to_string()),
        expected: finding.map(|finding| finding.failure.expected),
        actual: finding.map(|finding| finding.failure.actual.as_str()),
        mistake: examination.diagnosis.mistake_names().first().copied(),
        mistakes: examination.diagnosis.mistake_names(),
        condition: examination.condition.as_ref().map(Say::english),
        departure: games
            .and_then(|games| games.departure)
            .map(|(second, violation)| JsonDeparture {
                second,
                part: part(violation),
            }),
        fix: report
            .fix()
            .map(|fix| JsonFix::of(fix, report.source.as_deref().unwrap_or_default())),
        rules: report
            .rules
            .iter()
            .map(|result| JsonRule {
                name: result.games.name,
                passed: super::checklist::passed(result),
            })
            .collect(),
        tests: report.own_tests.as_ref().map(|score| JsonTests {
            passed: score.passed(),
            total: score.total,
            failed: score.failed.iter().map(Say::english).collect(),
        }),
        notes: (examination
            .obstacle
            .iter()
            .map(|obstacle| obstacle.whole.english()))
        .chain(super::fix::sentences(report).iter().map(Say::english))
        .chain(explanation.iter().map(Say::english))
        .chain(examination.notes.iter().map(Say::english))
        .chain(report.next.iter().map(Say::english))
        .collect(),
        saved: report
            .saved
            .as_ref()
            .map(|path| path.to_string_lossy().into_owned()),
        replay: report.replay.as_deref(),
    };
    serde_json::to_string(&line).expect("strings and numbers always serialise") + "\n"
}
