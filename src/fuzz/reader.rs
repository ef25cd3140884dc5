//! The properties of the lenient reader that must hold for any bytes. The `parse` fuzz target and `repro` check them.

use crate::case::{self, ParsedCase};

/// Checks that the reader either refuses `bytes` or reads them correctly. The error says which property is broken.
pub fn reads_soundly(bytes: &[u8]) -> Result<(), String> {
    let pasted = case::read(bytes).unwrap_or_default();
    cases_read_back_as_printed(&pasted)?;
    no_case_is_dropped(bytes)?;
    the_strict_parser_agrees(bytes, &pasted)
}

/// Each case that was read must print as text that the strict parser reads back as the same case.
fn cases_read_back_as_printed(pasted: &[ParsedCase]) -> Result<(), String> {
    for ParsedCase { case, .. } in pasted {
        if case::validate(case.to_string().as_bytes()).as_ref() != Ok(case) {
            return Err(format!("this case does not read back the same:\n{case}"));
        }
    }
    Ok(())
}

/// A case that is appended to the text must be read, or cause an error. The exception is a log that marks its failing
/// case.
fn no_case_is_dropped(bytes: &[u8]) -> Result<(), String> {
    let with_one_more = format!("{} 97 0 1 9973 D", case::decode(bytes));
    if case::has_marked_case(&with_one_more) {
        return Ok(());
    }
    match case::read(with_one_more.as_bytes()) {
        Ok(pasted)
            if pasted
                .last()
                .is_none_or(|last| last.case.last_turn_time() != 9_973) =>
        {
            Err("a case at the end of the last line is dropped in silence".into())
        }
        _ => Ok(()),
    }
}

/// If the strict parser accepts `bytes`, they must be the printed form of its case, and the reader must find that case
/// alone.
fn the_strict_parser_agrees(bytes: &[u8], pasted: &[ParsedCase]) -> Result<(), String> {
    match case::validate(bytes) {
        Ok(case) if case.to_string().as_bytes() != bytes => {
            Err("validate accepts what the judge's format is not".into())
        }
        Ok(case) if pasted.iter().map(|entry| &entry.case).ne([&case]) => {
            Err("the reader and validate disagree".into())
        }
        _ => Ok(()),
    }
}
