//! One self-contained page that replays recorded games.
//!
//! Everything reaches the page as JSON, and the script puts it in as text, never as markup.

use std::collections::BTreeMap;

use serde::Serialize;

use super::replay::{Replay, Story};
use super::{Report, text};
use crate::program::text::printable;

/// By this a page of ours is told from a file of the user's.
pub const SIGNATURE: &str = "<!doctype html>\n<!-- snakediff replay -->";

#[derive(Default, Serialize)]
pub struct Section {
    subject: String,
    verdict: Option<String>,
    cases: Option<u64>,
    mistake: Option<String>,
    effort: String,
    trouble: Option<String>,
    actual: Option<String>,
    explanation: Vec<String>,
    notes: Vec<String>,
    story: Option<Films>,
}

#[derive(Serialize)]
struct Films {
    input: String,
    size: u8,
    focus: u32,
    parting: Option<u32>,
    games: Vec<Film>,
}

#[derive(Serialize)]
struct Film {
    title: String,
    /// How the head's row and column, the tail's, and the length change from one second to the
    /// next, and for how many seconds in a row. A straight stretch is one entry.
    runs: Vec<([i16; 5], u32)>,
    dies: bool,
    /// Row, column, and the second in which it goes.
    apples: Vec<(u8, u8, Option<u32>)>,
    events: BTreeMap<u32, String>,
}

impl Section {
    pub fn of_report(report: &Report) -> Self {
        let (examination, story) = (&report.examination, report.story());
        Self {
            subject: printable(&report.subject),
            verdict: Some(examination.verdict.to_string()),
            cases: Some(examination.cases),
            mistake: examination.diagnosis.map(|diagnosis| diagnosis.mistake.name.clone()),
            effort: text::effort(report),
            trouble: examination.trouble.clone(),
            actual: examination.finding.as_ref().map(|finding| finding.failure.actual.clone()),
            explanation: story.as_ref().map(|story| text::explanation(report, story)).unwrap_or_default(),
            notes: examination.notes.clone(),
            story: story.as_ref().map(Films::of),
        }
    }

    /// Shows `story`, for a report that has no failure to show or for none at all.
    pub fn showing(mut self, title: &str, story: &Story) -> Self {
        if self.story.is_none() {
            self.explanation =
                [Some(story.ending()), story.parting(), story.features()].into_iter().flatten().collect();
        }
        if self.verdict.is_none() {
            self.subject = printable(title);
        }
        Self { story: Some(Films::of(story)), ..self }
    }
}

impl Films {
    fn of(story: &Story) -> Self {
        Self {
            input: story.case.to_string(),
            size: story.case.size(),
            focus: story.focus,
            parting: story.parting.map(|(second, _)| second),
            games: story.replays().map(Film::of).collect(),
        }
    }
}

impl Film {
    fn of(replay: &Replay) -> Self {
        let numbers = replay.game.states().iter().map(|state| {
            [
                state.head.row().into(),
                state.head.column().into(),
                state.tail.row().into(),
                state.tail.column().into(),
                state.length as i16,
            ]
        });
        let mut before = [0; 5];
        let changes: Vec<[i16; 5]> = numbers
            .map(|now| {
                std::array::from_fn(|field| now[field] - std::mem::replace(&mut before[field], now[field]))
            })
            .collect();
        let events = (0..=replay.game.seconds()).map(|second| (second, replay.event(second)));
        Self {
            title: replay.title.clone(),
            runs: changes.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u32)).collect(),
            dies: replay.game.last().ending.is_some(),
            apples: replay.apples.iter().map(|&(cell, gone)| (cell.row(), cell.column(), gone)).collect(),
            events: events.filter(|(_, event)| !event.is_empty()).collect(),
        }
    }
}

pub fn page(sections: &[Section]) -> String {
    // With no `<` in it, the data cannot close its script element.
    let data = serde_json::to_string(sections)
        .expect("strings and numbers always serialise")
        .replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        signature = SIGNATURE,
        style = include_str!("page.css"),
        board = include_str!("board.js"),
        script = include_str!("page.js"),
        data = data,
    )
}
