//! A chain of edits, of which each is made to the text that those before it left.

use crate::syntax::{Splice, spliced};

pub fn applied(text: &str, chain: &[Vec<Splice>]) -> String {
    chain.iter().fold(text.to_owned(), |text, edit| {
        spliced(&text, 0..text.len(), edit)
    })
}

/// The chain without one of its edits, with the later ones moved to fit. `None` if a later one builds on it.
pub fn without(chain: &[Vec<Splice>], dropped: usize) -> Option<Vec<Vec<Splice>>> {
    let growth = |splice: &Splice| splice.text.len() as isize - splice.span.len() as isize;
    let shifted = |splice: &Splice, by: isize| {
        Splice::new(
            splice.span.start.wrapping_add_signed(by)..splice.span.end.wrapping_add_signed(by),
            &splice.text,
        )
    };
    // The splices of `edit` as they are made after those of `first`, which were made to the same text.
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
    // What takes the dropped edit back. Only the lengths of its texts matter.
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
