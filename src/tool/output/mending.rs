//! What came of the search for a fix, in words.

use crate::tool::examine::Mending;
use crate::tool::fix::{Means, Reach, Row};
use crate::tool::text;
use crate::words::{Count, FixNote, Say, system_error};

pub fn sentence(mending: &Mending) -> FixNote {
    match mending {
        Mending::Fixed(fix) if fix.has_extra_output => FixNote::PassedWithPrints(Count(fix.cases)),
        Mending::Fixed(fix) => FixNote::Passed(Count(fix.cases)),
        Mending::NotFound { tried } => FixNote::NotFound(Count(*tried)),
        Mending::Refused(Reach { means, name, place, line }) => {
            let place = place.map_or(FixNote::InCompanion, |place| FixNote::InLine(place.words())).into();
            match means {
                Means::Files => FixNote::CannotConfine(place, line.clone()),
                Means::Other => FixNote::Refused(place, name.clone(), line.clone()),
            }
        }
        Mending::Failed(error) => FixNote::Failed(system_error(error)),
    }
}

/// Each line of the diff, with its sign. In a notebook a line of ours names each cell.
pub fn rows(rows: &[Row]) -> Vec<(char, String)> {
    let mut shown = Vec::new();
    for rows in rows.chunk_by(|one, next| one.place.cell == next.place.cell) {
        shown.extend(rows[0].place.cell.map(|cell| (' ', FixNote::InCell(cell).said())));
        for Row { place, sign, text, .. } in rows {
            let row = format!("{:>5} | {sign}{}", place.line, text::plain(&text.replace('\t', "    ")));
            shown.push((*sign, row.trim_end().into()));
        }
    }
    shown
}
