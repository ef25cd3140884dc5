//! One self-contained page that replays recorded games.
//!
//! Everything reaches the page as JSON, and the script puts it in as text, never as markup.

use std::collections::BTreeMap;

use serde::Serialize;
use snakediff::internal::{Paragraph, Playback, Story, paragraphs, printable};

use super::{fix, reason};
use crate::examine::Outcome;
use crate::text::pattern;
use crate::words::{FixNote, Said, TheCase, chosen_locale, page_words};

/// By this a page of ours is told from a file of the user's.
pub const SIGNATURE: &str = "<!doctype html>\n<!-- snakediff replay -->";

#[derive(Default, Serialize)]
pub struct Section {
    subject: String,
    /// Its name, and how a heading puts it.
    verdict: Option<String>,
    heading: Option<String>,
    reason: String,
    effort: Option<String>,
    trouble: Option<String>,
    actual: Option<String>,
    /// Each paragraph's class and text.
    explanation: Vec<(&'static str, String)>,
    notes: Vec<String>,
    /// What came of the search for a fix, and the fix's rows.
    fix_note: String,
    diff: Vec<(char, String)>,
    /// Where the edited copy is.
    copy: Option<String>,
    /// The program's text, and the lines of it to look at.
    source: Option<String>,
    lines: Vec<usize>,
    /// New lines go above those, which stay as they are.
    only_adds: bool,
    story: Option<StoryData>,
}

#[derive(Serialize)]
struct StoryData {
    input: String,
    size: u8,
    focus: u32,
    wrong_from: Option<u32>,
    games: Vec<PlaybackData>,
}

#[derive(Serialize)]
struct PlaybackData {
    title: String,
    /// How the head's row and column, the tail's, and the length change from one second to the
    /// next, and for how many seconds in a row. A straight stretch is one entry.
    runs: Vec<([i16; 5], u32)>,
    /// Each second in which the head's direction changes, and its quarter turns from up.
    headings: BTreeMap<usize, u8>,
    dies: bool,
    /// Row, column, and the second in which it goes.
    apples: Vec<(u8, u8, Option<u32>)>,
    events: BTreeMap<u32, String>,
}

impl Section {
    pub fn of_outcome(outcome: &Outcome) -> Self {
        let (report, examination, story) = (
            &outcome.report,
            &outcome.report.examination,
            outcome.report.story(),
        );
        let explanation = paragraphs(report, story.as_ref());
        let crash = examination
            .finding
            .iter()
            .filter_map(|finding| finding.failure.line);
        let lines = outcome
            .proposal()
            .map_or_else(|| crash.collect(), |fix| fix.patch.lines());
        Self {
            subject: printable(&report.subject),
            verdict: Some(examination.verdict.to_string()),
            reason: reason::of(outcome),
            heading: Some(examination.verdict.said()),
            effort: report.effort().as_ref().map(Said::said),
            // With no game to show, the explanation takes the place of one.
            trouble: (examination
                .obstacle
                .as_ref()
                .map(|obstacle| obstacle.whole.said()))
            .or(story.is_none().then(|| {
                explanation
                    .iter()
                    .map(Said::said)
                    .collect::<Vec<_>>()
                    .join("\n")
            })),
            actual: examination
                .finding
                .as_ref()
                .and_then(|finding| finding.failure.expected_and_actual())
                .map(|[_, actual]| actual.said()),
            explanation: explanation.iter().map(classed).collect(),
            notes: examination.notes.iter().map(Said::said).collect(),
            fix_note: fix::sentences(outcome)
                .into_iter()
                .map(|sentence| above_the_case(sentence).said())
                .collect::<Vec<_>>()
                .join(" "),
            diff: outcome.proposal().map(fix::rows).unwrap_or_default(),
            copy: outcome
                .proposal()
                .and_then(fix::copy)
                .map(|copy| printable(&copy.said())),
            source: outcome
                .source
                .as_deref()
                .filter(|_| !lines.is_empty())
                .map(|text| printable(&text.replace('\t', "    "))),
            lines,
            only_adds: outcome.proposal().is_some_and(|proposal| {
                !proposal.is_hint && proposal.patch.rows.iter().all(|row| row.sign != '-')
            }),
            story: story.as_ref().map(StoryData::of),
        }
    }

    /// Shows `story`, for a report that has no failure to show or for none at all.
    pub fn showing(mut self, title: &str, story: &Story) -> Self {
        if self.story.is_none() {
            self.trouble = None;
            self.explanation = story
                .summary()
                .map(|sentence| classed(&Paragraph::prose(sentence)))
                .collect();
        }
        if self.verdict.is_none() {
            self.subject = printable(title);
        }
        Self {
            story: Some(StoryData::of(story)),
            ..self
        }
    }
}

/// On the page a step stands above its case, and not below it.
fn above_the_case(sentence: FixNote) -> FixNote {
    match sentence {
        FixNote::Step(mended, failed, _) => FixNote::Step(mended, failed, TheCase::Below),
        FixNote::StepElsewhere(mended, failed, _) => {
            FixNote::StepElsewhere(mended, failed, TheCase::Below)
        }
        other => other,
    }
}

fn classed(paragraph: &Paragraph) -> (&'static str, String) {
    let class = match paragraph {
        Paragraph::Prose(_) => "",
        Paragraph::Diagnosis(_) => "diagnosis",
    };
    (class, paragraph.said().trim().into())
}

impl StoryData {
    fn of(story: &Story) -> Self {
        Self {
            input: story.case.to_string(),
            size: story.case.size(),
            focus: story.focus,
            wrong_from: story.departure.map(|(second, _)| second),
            games: story.playbacks().map(PlaybackData::of).collect(),
        }
    }
}

impl PlaybackData {
    fn of(playback: &Playback) -> Self {
        let numbers = playback.game.states().iter().map(|state| {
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
                std::array::from_fn(|field| {
                    now[field] - std::mem::replace(&mut before[field], now[field])
                })
            })
            .collect();
        let turns = playback
            .headings
            .iter()
            .enumerate()
            .filter(|&(second, heading)| second == 0 || *heading != playback.headings[second - 1]);
        let events = (0..=playback.game.seconds())
            .filter_map(|second| Some((second, playback.event(second)?.said())));
        Self {
            title: playback.title.said(),
            runs: changes
                .chunk_by(PartialEq::eq)
                .map(|run| (run[0], run.len() as u32))
                .collect(),
            headings: turns
                .map(|(second, &heading)| (second, heading as u8))
                .collect(),
            dies: playback.game.last().ending.is_some(),
            apples: playback
                .apples
                .iter()
                .map(|&(cell, gone)| (cell.row(), cell.column(), gone))
                .collect(),
            events: events.collect(),
        }
    }
}

pub fn page(sections: &[Section]) -> String {
    let mut parts = page_words(chosen_locale());
    // With no `<` in it, the data cannot close its script element.
    let data = serde_json::json!({ "words": parts, "sections": sections })
        .to_string()
        .replace('<', "\\u003c");
    parts.extend([
        ("signature", SIGNATURE),
        ("style", include_str!("page.css")),
        ("board", include_str!("board.js")),
        ("script", include_str!("page.js")),
    ]);
    let part = |found: &regex_lite::Captures<'_>| {
        if &found[1] == "data" {
            &data
        } else {
            parts[&found[1]]
        }
    };
    pattern!(r"\{(\w+)\}")
        .replace_all(include_str!("page.html"), part)
        .into_owned()
}
