//! One self-contained page that replays recorded games.
//!
//! Everything reaches the page as JSON, and the script puts it in as text, never as markup.

use std::collections::BTreeMap;

use serde::Serialize;
use snakediff::internal::{GameComparison, Playback, ShownResult, printable};

use super::explanation::{self, Paragraph};
use super::{checklist, fix, reason, terminal};
use crate::document::SourcePlace;
use crate::examine::Report;
use crate::text::pattern;
use crate::words::{FixNote, LeftOut, Localise, chosen_locale, page_words};

/// By this a page of ours is told from a file of the user's.
pub const SIGNATURE: &str = "<!doctype html>\n<!-- snakediff replay -->";

#[derive(Default, Serialize)]
pub struct Section {
    subject: String,
    /// Its name, and how a heading puts it.
    verdict: Option<String>,
    heading: Option<String>,
    reason: String,
    tests: Option<String>,
    effort: Option<String>,
    trouble: Option<String>,
    input: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    /// Each paragraph's class and text.
    explanation: Vec<(&'static str, String)>,
    notes: Vec<String>,
    /// What came of the search for a fix, and the fix's rows.
    fix_note: String,
    diff: Vec<(char, String)>,
    /// Where the edited copy is.
    copy: Option<String>,
    /// The checklist's sentence and lines, and what explains a line with no result.
    rules: Option<(String, Vec<checklist::ChecklistLine>)>,
    rules_key: Option<String>,
    /// Where the case is saved, and what to run next.
    commands: Vec<String>,
    /// The program's text. It is empty if no line of it is to be looked at.
    source: Vec<SourceLine>,
    story: Option<StoryData>,
}

#[derive(Serialize)]
struct SourceLine {
    /// As the report gives it: in a notebook, counted within its cell. The heading of a cell has none.
    number: Option<usize>,
    text: String,
    is_blamed: bool,
    /// The fix puts a new line above this one, which is not itself at fault.
    follows_gap: bool,
}

#[derive(Serialize)]
struct StoryData {
    size: u8,
    focus: u32,
    wrong_from: Option<u32>,
    games: Vec<PlaybackData>,
}

#[derive(Serialize)]
struct PlaybackData {
    title: String,
    /// The last row and column to draw.
    last_line: u8,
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
    pub fn of_report(report: &Report) -> Self {
        let (examination, story) = (&report.examination, report.games());
        let explanation = explanation::of_report(report, story.as_ref());
        let finding = examination.finding.as_ref();
        let answers =
            finding.and_then(|finding| ShownResult::expected_and_actual(&finding.failure));
        let [expected, actual] = answers.map_or([None, None], |answers| {
            answers.map(|answer| Some(answer.localised()))
        });
        let effort = report
            .search_summary()
            .as_ref()
            .map(Localise::localised)
            .into_iter()
            .chain(report.usage.iter().map(Localise::localised));
        Self {
            subject: printable(&report.subject),
            verdict: Some(examination.verdict.to_string()),
            reason: reason::of(report),
            heading: Some(examination.verdict.localised()),
            tests: reason::tests(report),
            effort: Some(effort.collect::<Vec<_>>().join("\n")),
            trouble: examination
                .obstacle
                .as_ref()
                .map(|obstacle| obstacle.whole.localised()),
            input: finding.map(|finding| finding.case.to_string()),
            expected,
            actual,
            explanation: explanation.iter().map(classed).collect(),
            notes: examination.notes.iter().map(Localise::localised).collect(),
            fix_note: fix::sentences(report)
                .iter()
                .map(Localise::localised)
                .collect::<Vec<_>>()
                .join(" "),
            diff: report.fix().map(fix::rows).unwrap_or_default(),
            copy: report
                .fix()
                .and_then(fix::copy)
                .map(|copy| printable(&copy.localised())),
            rules: checklist::in_words(&report.rules),
            rules_key: checklist::key(&report.rules),
            commands: terminal::commands(report),
            source: source_lines(report),
            story: story.as_ref().map(StoryData::of),
        }
    }

    /// Shows `story` and the sentences about it, whether or not there is a failure.
    pub fn showing(self, title: &str, story: &GameComparison, sentences: &[Paragraph]) -> Self {
        Self {
            subject: if self.verdict.is_none() {
                printable(title)
            } else {
                self.subject
            },
            input: Some(story.case.to_string()),
            expected: self
                .expected
                .or(Some(story.truth.game.seconds().to_string())),
            explanation: sentences.iter().map(classed).collect(),
            story: Some(StoryData::of(story)),
            ..self
        }
    }
}

/// The program's text, with the lines that the fix changes or else the line of the crash.
fn source_lines(report: &Report) -> Vec<SourceLine> {
    let lines_with = |sign| {
        let rows = report.fix().into_iter().flat_map(|fix| &fix.patch.rows);
        rows.filter(|row| row.sign == sign)
            .map(|row| row.line)
            .collect::<Vec<_>>()
    };
    let (mut blamed, added) = (lines_with('-'), lines_with('+'));
    if report.fix().is_none() {
        blamed.extend(report.examination.details.line);
    }
    let (Some(source), Some(&last_marked)) = (&report.source, blamed.iter().chain(&added).max())
    else {
        return Vec::new();
    };
    // A new last line goes above one that is not there.
    let mut texts: Vec<&str> = source.lines().collect();
    texts.resize(texts.len().max(last_marked), "");
    let places = SourcePlace::of_each_line(source).chain(std::iter::repeat(SourcePlace {
        cell: None,
        line: texts.len(),
    }));
    let lines = texts
        .iter()
        .zip(places)
        .zip(1..)
        .map(|((text, place), line)| {
            let heading = place.cell.filter(|_| place.line == 0);
            SourceLine {
                number: heading.is_none().then_some(place.line),
                text: heading.map_or_else(
                    || printable(&text.replace('\t', "    ")),
                    |cell| FixNote::InCell(cell).localised(),
                ),
                is_blamed: blamed.contains(&line),
                follows_gap: added.contains(&line) && !blamed.contains(&line),
            }
        });
    lines.collect()
}

fn classed(paragraph: &Paragraph) -> (&'static str, String) {
    let class = if paragraph.names_mistake {
        "diagnosis"
    } else {
        ""
    };
    (class, paragraph.localised().trim().into())
}

impl StoryData {
    fn of(story: &GameComparison) -> Self {
        Self {
            size: story.case.size(),
            focus: story.focus,
            wrong_from: story.departure.map(|(second, _)| second),
            games: story
                .playbacks()
                .map(|playback| PlaybackData::of(playback, story.case.size()))
                .collect(),
        }
    }
}

impl PlaybackData {
    fn of(playback: &Playback, size: u8) -> Self {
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
            .map(|second| (second, playback.describe(second, &Localise::localised)))
            .filter(|(_, event)| !event.is_empty());
        Self {
            title: playback.title.localised(),
            last_line: playback.last_line(size),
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

pub fn page(sections: &[Section], left_out: &[LeftOut]) -> String {
    let left_out: Vec<String> = left_out
        .iter()
        .map(|note| printable(&note.localised()))
        .collect();
    let mut parts = page_words(chosen_locale());
    // With no `<` in it, the data cannot close its script element.
    let data = serde_json::json!({ "words": parts, "sections": sections, "leftOut": left_out })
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
