//! Applies and shortens a *chain*: a sequence of edits, each of which refers to the text that the earlier edits
//! produced. `search` describes each version of the program as a chain, and drops the edits that a fix does not need.

use crate::syntax::{Splice, spliced};

/// Returns `text` after each edit of `chain` in turn.
pub fn applied(text: &str, chain: &[Vec<Splice>]) -> String {
    chain.iter().fold(text.to_owned(), |text, edit| {
        spliced(&text, 0..text.len(), edit)
    })
}

/// Returns `chain` without the edit at index `dropped`, with the spans of the later edits shifted to match. `None` if a
/// later edit overlaps text that the dropped edit wrote.
pub fn without(chain: &[Vec<Splice>], dropped: usize) -> Option<Vec<Vec<Splice>>> {
    let growth = |splice: &Splice| splice.text.len() as isize - splice.span.len() as isize;
    let shifted = |splice: &Splice, by: isize| {
        Splice::new(
            splice.span.start.wrapping_add_signed(by)..splice.span.end.wrapping_add_signed(by),
            &splice.text,
        )
    };
    // Given two edits of the same text, shifts `edit` so that it applies after `first`. `None` if they overlap.
    let after = |edit: &[Splice], first: &[Splice]| -> Option<Vec<Splice>> {
        let moved = |splice: &Splice| {
            let is_apart = |other: &Splice| {
                other.span.end <= splice.span.start || splice.span.end <= other.span.start
            };
            let earlier = first
                .iter()
                .filter(|other| other.span.end <= splice.span.start);
            first
                .iter()
                .all(is_apart)
                .then(|| shifted(splice, earlier.map(growth).sum()))
        };
        edit.iter().map(moved).collect()
    };
    // Makes the splice that undoes one splice of the dropped edit. Only the length of its text matters.
    let undo = |splice: &Splice| {
        let earlier = chain[dropped]
            .iter()
            .filter(|other| other.span.start < splice.span.start);
        let start = splice
            .span
            .start
            .wrapping_add_signed(earlier.map(growth).sum());
        Splice::new(
            start..start + splice.text.len(),
            " ".repeat(splice.span.len()),
        )
    };
    let (mut undoing, mut fewer): (Vec<Splice>, _) = (
        chain[dropped].iter().map(undo).collect(),
        chain[..dropped].to_vec(),
    );
    for edit in &chain[dropped + 1..] {
        fewer.push(after(edit, &undoing)?);
        undoing = after(&undoing, edit)?;
    }
    Some(fewer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_edit_leaves_the_others_in_their_places() {
        let chain = [
            vec![Splice::new(0..1, "AAA"), Splice::new(4..4, "+")],
            vec![Splice::new(4..5, "")],
            vec![Splice::new(7..8, "FF")],
        ];
        let text = |chain: &[Vec<Splice>]| applied("abcdef", chain);
        assert_eq!(text(&chain), "AAAbd+eFF");
        assert_eq!(
            [0, 1].map(|dropped| text(&without(&chain, dropped).unwrap())),
            ["abdeFF", "AAAbcd+eFF"]
        );
        assert_eq!(
            without(&[chain[0].clone(), vec![Splice::new(1..2, "x")]], 0),
            None
        );
    }
}
