//! Builds the self-contained web page of `--html`, which shows reports and replays their games. [`page`] fills the
//! template `page.html` with `page.css`, `board.js`, `page.js` and the data, and `commands::publish` saves the result.
//!
//! Reports reach the page only as JSON, and the script inserts them as text, never as markup. The scripts read the
//! serialised fields of the structs here by name.

use std::collections::BTreeMap;

use serde::Serialize;
use snakediff::internal::{GameComparison, Playback, ShownResult, printable};

use super::explanation::{self, Paragraph};
use super::{checklist, fix, reason, terminal};
use crate::document::SourcePlace;
use crate::examine::Report;
use crate::text::pattern;
use crate::words::{FixNote, LeftOut, Localise, chosen_locale, page_words};

/// The start of every page that snakediff writes. `--html` checks for it, so that it never overwrites a user's own
/// file.
pub const SIGNATURE: &str = "<!doctype html>\n<!-- snakediff replay -->";

/// The page's data for one subject, or for one case that `show` draws.
#[derive(Default, Serialize)]
pub struct Section {
    subject: String,
    /// The verdict's machine-readable name.
    verdict: Option<String>,
    /// The verdict as the heading words it.
    heading: Option<String>,
    reason: String,
    tests: Option<String>,
    /// How many cases were tried, and the time and memory that the program needed.
    effort: Option<String>,
    /// Why the subject could not be tested.
    trouble: Option<String>,
    input: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    /// Each paragraph's CSS class and text.
    explanation: Vec<(&'static str, String)>,
    notes: Vec<String>,
    /// The sentences on how the search for a fix ended.
    fix_note: String,
    /// The sign and the text of each row of the fix's diff.
    diff: Vec<(char, String)>,
    /// The sentence that says where the fixed copy is saved.
    copy: Option<String>,
    /// The checklist's opening sentence and its lines.
    rules: Option<(String, Vec<checklist::ChecklistLine>)>,
    /// The legend for the rules that were not played.
    rules_key: Option<String>,
    /// Where the case is saved, and what to run next.
    commands: Vec<String>,
    /// The program's source. It is empty if there is no line to highlight.
    source: Vec<SourceLine>,
    /// The games to replay.
    story: Option<GamesData>,
}

#[derive(Serialize)]
struct SourceLine {
    /// The line number as the report gives it, which in a notebook counts within the cell. `None` for a cell's heading.
    number: Option<usize>,
    text: String,
    /// Whether the fix changes this line or, without a fix, the program crashed on it.
    is_blamed: bool,
    /// Whether the fix inserts a new line above this one, and leaves this one as it is.
    follows_gap: bool,
}

/// A [`GameComparison`] as the page's scripts read it.
#[derive(Serialize)]
struct GamesData {
    size: u8,
    /// The second that is shown first.
    focus: u32,
    /// The first second in which the faulty game differs from the true one.
    wrong_from: Option<u32>,
    games: Vec<PlaybackData>,
}

/// One game, encoded compactly to keep the page small. `framesOf` in `board.js` decodes it.
#[derive(Serialize)]
struct PlaybackData {
    title: String,
    /// The last row and column to draw.
    last_line: u8,
    /// The states, as run-length-encoded differences. Each entry holds the change per second in the head's row and
    /// column, the tail's row and column, and the length, and then how many seconds it lasts. A straight stretch is one
    /// entry.
    runs: Vec<([i16; 5], u32)>,
    /// The head's direction in quarter turns clockwise from up, for second 0 and each second in which it changes.
    headings: BTreeMap<usize, u8>,
    dies: bool,
    /// Each apple's row and column, and the second in which it disappears, if it does.
    apples: Vec<(u8, u8, Option<u32>)>,
    /// The caption of each second in which more happens than a plain move.
    events: BTreeMap<u32, String>,
}

impl Section {
    pub fn of_report(report: &Report) -> Self {
        let (examination, games) = (&report.examination, report.games());
        let explanation = explanation::of_report(report, games.as_ref());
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
            explanation: explanation.iter().map(with_css_class).collect(),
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
            story: games.as_ref().map(GamesData::of),
        }
    }

    /// Makes this section show `games` and `sentences`, whether or not anything failed. `title` is the heading of a
    /// section that has no report.
    pub fn showing(self, title: &str, games: &GameComparison, sentences: &[Paragraph]) -> Self {
        Self {
            subject: if self.verdict.is_none() {
                printable(title)
            } else {
                self.subject
            },
            input: Some(games.case.to_string()),
            expected: self
                .expected
                .or(Some(games.truth.game.seconds().to_string())),
            explanation: sentences.iter().map(with_css_class).collect(),
            story: Some(GamesData::of(games)),
            ..self
        }
    }
}

/// Returns the program's source, with marks on the lines that the fix changes or else on the line of the crash. Returns
/// nothing if no line would be marked.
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
    // A line that the fix adds at the end is marked on a line past the end, so pad the source with blank lines.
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

fn with_css_class(paragraph: &Paragraph) -> (&'static str, String) {
    let class = if paragraph.names_mistake {
        "diagnosis"
    } else {
        ""
    };
    (class, paragraph.localised().trim().into())
}

impl GamesData {
    fn of(games: &GameComparison) -> Self {
        Self {
            size: games.case.size(),
            focus: games.focus,
            wrong_from: games.departure.map(|(second, _)| second),
            games: games
                .playbacks()
                .map(|playback| PlaybackData::of(playback, games.case.size()))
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

/// Returns the HTML of the whole page. `left_out` holds the notes on files that were not tested.
pub fn page(sections: &[Section], left_out: &[LeftOut]) -> String {
    let left_out: Vec<String> = left_out
        .iter()
        .map(|note| printable(&note.localised()))
        .collect();
    let mut parts = page_words(chosen_locale());
    // Every `<` is escaped, so that the data cannot close its `script` element.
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
