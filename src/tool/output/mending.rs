//! What came of the search for a fix, in words.

use crate::harness::report::{counted, grouped};
use crate::tool::examine::Mending;
use crate::tool::fix::{Reach, Row};
use crate::tool::text;

pub fn sentence(mending: &Mending) -> String {
    match mending {
        Mending::Fixed(fix) if fix.has_extra_output => format!(
            "A fix: with this change no wrong answer was seen in {} cases. Your program still prints more than the answer, which the judge does not accept.",
            grouped(fix.cases)
        ),
        Mending::Fixed(fix) => format!(
            "A fix: with this change your program passed all {} cases that were tried.",
            grouped(fix.cases)
        ),
        Mending::NotFound { tried } => {
            format!("No fix was found among the {} tried.", counted(*tried, "edit"))
        }
        Mending::Refused(Reach { name, line }) => format!(
            "No fix was looked for: {} uses `{name}`, which is not known to leave files, other programs and the network alone. An edit could make it run.",
            line.map_or("a file that it needs".into(), |line| format!("line {line}"))
        ),
        Mending::Failed(error) => format!("No fix could be looked for: {error}"),
    }
}

/// Each line of the diff, with its sign. In a notebook a line of ours names each cell.
pub fn rows(rows: &[Row]) -> Vec<(char, String)> {
    let mut shown = Vec::new();
    for rows in rows.chunk_by(|one, next| one.place.cell == next.place.cell) {
        shown.extend(rows[0].place.cell.map(|cell| (' ', format!("In cell {cell}:"))));
        for Row { place, sign, text, .. } in rows {
            let row = format!("{:>5} | {sign}{}", place.line, text::plain(&text.replace('\t', "    ")));
            shown.push((*sign, row.trim_end().into()));
        }
    }
    shown
}
