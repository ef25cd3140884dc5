//! What came of the search for a fix, in words.

use crate::examine::FixResult;
use crate::fix::{DEFAULT_WORK, Limit, Means, Reach, Row};
use crate::text;
use crate::words::{Count, FixNote, Message, Said, system_error};

pub fn sentence(fix_result: &FixResult) -> FixNote {
    match fix_result {
        FixResult::Fixed(fix) if fix.has_extra_output => {
            FixNote::PassedWithPrints(Count(fix.cases))
        }
        FixResult::Fixed(fix) => FixNote::Passed(Count(fix.cases)),
        FixResult::NotFound { tried, limit } => match *limit {
            None => FixNote::NotFound(Count(*tried)),
            Some(Limit::Work) => FixNote::OutOfWork(Count(*tried), DEFAULT_WORK.as_secs()),
            Some(Limit::Clock(time)) => {
                FixNote::OutOfTime(Count(*tried), (2 * time.as_secs().div_ceil(60)).max(5))
            }
            Some(Limit::Interrupt) => FixNote::Interrupted(Count(*tried)),
        },
        FixResult::Refused(reach) => match reach.means {
            Means::Files => FixNote::CannotConfine(place(reach), reach.line.clone()),
            Means::Other => FixNote::Refused(place(reach), reach.name.clone(), reach.line.clone()),
        },
        FixResult::WritesOutside(reach) => FixNote::WritesOutside(place(reach), reach.line.clone()),
        FixResult::NotSearched(why) => why.clone(),
        FixResult::Failed(error) => FixNote::Failed(system_error(error)),
    }
}

fn place(reach: &Reach) -> Message {
    reach
        .place
        .map_or(FixNote::InCompanion, |place| FixNote::InLine(place.words()))
        .into()
}

/// Each line of the diff, with its sign. In a notebook a line of ours names each cell.
pub fn rows(rows: &[Row]) -> Vec<(char, String)> {
    let mut shown = Vec::new();
    for rows in rows.chunk_by(|one, next| one.place.cell == next.place.cell) {
        shown.extend(
            rows[0]
                .place
                .cell
                .map(|cell| (' ', FixNote::InCell(cell).said())),
        );
        for Row {
            place, sign, text, ..
        } in rows
        {
            let row = format!(
                "{:>5} | {sign}{}",
                place.line,
                text::plain(&text.replace('\t', "    "))
            );
            shown.push((*sign, row.trim_end().into()));
        }
    }
    shown
}
