//! Tables for the terminal: what a run exercised, and how several solutions did.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::text::{WIDTH, padded, style};
use super::{Report, counted, grouped};
use crate::campaign::Tally;
use crate::program::text::clipped;
use crate::trace::{Group, Situation};

pub fn exercised(tally: &Tally) -> String {
    let mut text = format!(
        "Exercised in {}, {} of play:\n",
        counted(tally.cases, "case"),
        counted(tally.seconds, "second")
    );
    for (group, heading) in
        [(Group::Ending, "Endings"), (Group::Play, "Situations"), (Group::Limit, "Limits")]
    {
        let cell = |situation: &Situation| {
            format!("{:<28}{:>10}", situation.label(), grouped(tally.showing[*situation as usize]))
        };
        let cells: Vec<_> =
            Situation::ALL.iter().filter(|situation| situation.group() == group).map(cell).collect();
        let _ = writeln!(text, "{heading}");
        for pair in cells.chunks(2) {
            let _ = writeln!(text, "  {}", pair.join("  "));
        }
    }
    text
}

pub fn solutions(reports: &[Report]) -> String {
    // Verdict, cases and mistake take the rest of the line.
    const NAME_WIDTH: usize = WIDTH - 52;
    let mut text = format!("{}  {:<19} {:>6}  Mistake\n", padded("Solution", NAME_WIDTH), "Verdict", "Cases");
    for report in reports {
        let (examination, name) = (&report.examination, clipped(&report.subject));
        let name = if name.width() > NAME_WIDTH {
            format!("{name}\n{:NAME_WIDTH$}", "")
        } else {
            padded(&name, NAME_WIDTH)
        };
        let mistake = examination.diagnosis.map_or("", |diagnosis| &diagnosis.mistake.name);
        let style = style(examination.verdict);
        let row = format!(
            "{name}  {style}{:<19}{style:#} {:>6}  {mistake}",
            examination.verdict,
            grouped(examination.cases)
        );
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}
