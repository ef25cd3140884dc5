//! Words the result of the search for a fix: its sentences and the rows of its diff. The terminal, JSON and the page
//! share this wording.

use std::time::Duration;

use crate::examine::{Fix, FixResult, Report};
use crate::fix::{DEFAULT_WORK, DiffRow, StopReason};
use crate::process::command_line;
use crate::text;
use crate::words::{Count, FixNote, Localise, Message, system_error};

/// Returns the sentences on how the search for a fix ended. The list is empty if there was no search.
pub fn sentences(report: &Report) -> Vec<FixNote> {
    let mut sentences = Vec::from_iter(report.fix_result.as_ref().map(first_sentence));
    if let Some(FixResult::CannotConfine) = report.fix_result {
        sentences.push(FixNote::LookAnyway(unconfined_command()));
    }
    if let Some(fix) = report.fix() {
        if fix.has_extra_output {
            sentences
                .extend((fix.unchecked > 0).then_some(FixNote::Unchecked(Count(fix.unchecked))));
            sentences.push(FixNote::StillPrints);
        }
        sentences.extend(fix.saved.clone().and_then(Result::err));
    }
    sentences
}

/// Lists the lines of the user's file that the fix changes, each once and in order.
pub fn places(fix: &Fix) -> Message {
    let changed = |line| fix.patch.rows.iter().find(|row| row.line == line);
    let rows = fix.patch.lines().into_iter().filter_map(changed);
    Message::joined(", ", rows.map(|row| row.place.to_message()))
}

/// Returns the sentence that says where the fixed copy is, if it was saved.
pub fn copy(fix: &Fix) -> Option<FixNote> {
    fix.saved.clone()?.ok().map(FixNote::Copy)
}

fn first_sentence(fix_result: &FixResult) -> FixNote {
    match fix_result {
        FixResult::Found(fix) if fix.is_hint => FixNote::Hint(places(fix), Count(fix.cases)),
        FixResult::Found(fix) if fix.has_extra_output => {
            FixNote::PassedWithPrints(Count(fix.cases))
        }
        FixResult::Found(fix) => FixNote::Passed(Count(fix.cases)),
        FixResult::NotFound { tried, limit } => not_found(Count(*tried), *limit),
        FixResult::CannotConfine => FixNote::CannotConfine,
        FixResult::NotSearched(why) => why.clone(),
        FixResult::Failed(error) => FixNote::Failed(system_error(error)),
    }
}

/// Returns the sentence for a search that found no fix among `tried` edits. `limit` is what stopped it early, if
/// anything.
fn not_found(tried: Count, limit: Option<StopReason>) -> FixNote {
    // The time to suggest is twice what was given, and at least five minutes.
    let minutes = |given: Duration| (2 * given.as_secs().div_ceil(60)).max(5);
    match (tried.0, limit) {
        (0, None) => FixNote::NoEdit,
        (0, Some(StopReason::Work)) => FixNote::NoTimeForAnEdit(minutes(DEFAULT_WORK)),
        (0, Some(StopReason::Clock(time))) => FixNote::NoTimeForAnEdit(minutes(time)),
        (0, Some(StopReason::Interrupt)) => FixNote::InterruptedAtOnce,
        (_, None) => FixNote::NotFound(tried),
        (_, Some(StopReason::Work)) => FixNote::OutOfWork(tried, DEFAULT_WORK.as_secs()),
        (_, Some(StopReason::Clock(time))) => FixNote::OutOfTime(tried, minutes(time)),
        (_, Some(StopReason::Interrupt)) => FixNote::Interrupted(tried),
    }
}

/// Returns the current command line with `--unconfined` added. The flag can go last: only source files get fixes, so
/// there is no `-- COMMAND` for it to land in.
fn unconfined_command() -> String {
    let words = std::env::args_os().skip(1).take_while(|word| word != "--");
    let words: Vec<_> = words.chain(["--unconfined".into()]).collect();
    format!("snakediff {}", command_line(&words))
}

/// Returns each row of the fix's diff as its sign and its text. In a notebook, an extra row names each cell. A hint has
/// no rows.
pub fn rows(fix: &Fix) -> Vec<(char, String)> {
    let rows = if fix.is_hint {
        &[]
    } else {
        &fix.patch.rows[..]
    };
    let mut shown = Vec::new();
    for rows in rows.chunk_by(|one, next| one.place.cell == next.place.cell) {
        shown.extend(
            rows[0]
                .place
                .cell
                .map(|cell| (' ', FixNote::InCell(cell).localised())),
        );
        for DiffRow {
            place, sign, text, ..
        } in rows
        {
            // Line numbers refer to the user's file, so an added line has none.
            let number = if *sign == '+' {
                String::new()
            } else {
                place.line.to_string()
            };
            let row = format!(
                "{number:>5} | {sign}{}",
                text::plain(&text.replace('\t', "    "))
            );
            shown.push((*sign, row.trim_end().into()));
        }
    }
    shown
}
