//! A report as one line of JSON. Its fields are public interface.

use serde::Serialize;

use super::Report;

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
    notes: Vec<String>,
    saved: Option<String>,
    replay: Option<&'a str>,
}

pub fn render(report: &Report) -> String {
    let examination = &report.examination;
    let finding = examination.finding.as_ref();
    let explanation =
        report.story().map(|story| super::text::explanation(report, &story)).unwrap_or_default();
    let line = Line {
        subject: &report.subject,
        verdict: examination.verdict.to_string(),
        cases: examination.cases,
        seed: report.seed.map(|seed| seed.to_string()),
        input: finding.map(|finding| finding.case.to_string()),
        expected: finding.map(|finding| finding.failure.expected),
        actual: finding.map(|finding| finding.failure.actual.as_str()),
        mistake: examination.diagnosis.map(|diagnosis| diagnosis.mistake.name.as_str()),
        notes: examination
            .trouble
            .iter()
            .cloned()
            .chain(explanation)
            .chain(examination.notes.iter().cloned())
            .collect(),
        saved: report.saved.as_ref().map(|path| path.to_string_lossy().into_owned()),
        replay: report.replay.as_deref(),
    };
    serde_json::to_string(&line).expect("strings and numbers always serialise") + "\n"
}
