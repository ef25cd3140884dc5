//! The check of the `parse` target.

use crate::harness::case::{self, Pasted};

pub fn check_reader(bytes: &[u8]) -> Result<(), String> {
    let entries = case::read(bytes).unwrap_or_default();
    for entry in &entries {
        let printed = entry.case.to_string();
        if case::validate(printed.as_bytes()).as_ref() != Ok(&entry.case) {
            return Err(format!("this case does not read back the same:\n{printed}"));
        }
    }
    // Whatever stands before it on its line, a case is read or refused. It is never dropped.
    let with_one_more = format!("{} 97 0 1 9973 D", case::decode(bytes));
    let ends_with_it =
        |pasted: &[_]| pasted.last().is_some_and(|last: &Pasted| last.case.last_turn_time() == 9_973);
    if case::read(with_one_more.as_bytes()).is_ok_and(|pasted| !ends_with_it(&pasted)) {
        return Err("a case at the end of the last line is dropped in silence".into());
    }
    match case::validate(bytes) {
        Ok(case) if case.to_string().as_bytes() != bytes => {
            Err("validate accepts what the judge's format is not".into())
        }
        Ok(case) if entries.iter().map(|entry| &entry.case).ne([&case]) => {
            Err("the reader and validate disagree".into())
        }
        _ => Ok(()),
    }
}
