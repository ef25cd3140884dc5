//! A fix of several edits. Each is made to the text that those before it left.

use crate::syntax::{Splice, spliced};

pub fn applied(text: &str, steps: &[Vec<Splice>]) -> String {
    steps.iter().fold(text.to_owned(), |text, step| {
        spliced(&text, 0..text.len(), step)
    })
}

/// The steps without one of them, with the later ones moved to fit. `None` if a later one builds on it.
pub fn without(steps: &[Vec<Splice>], dropped: usize) -> Option<Vec<Vec<Splice>>> {
    let growth = |splice: &Splice| splice.text.len() as isize - splice.span.len() as isize;
    let shifted = |splice: &Splice, by: isize| {
        Splice::new(
            splice.span.start.wrapping_add_signed(by)..splice.span.end.wrapping_add_signed(by),
            &splice.text,
        )
    };
    // The splices of `step` as they are made after those of `first`, which were made to the same text.
    let after = |step: &[Splice], first: &[Splice]| -> Option<Vec<Splice>> {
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
        step.iter().map(moved).collect()
    };
    // What takes the dropped step back. Only the lengths of its texts matter.
    let undo = |splice: &Splice| {
        let earlier = steps[dropped]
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
        steps[dropped].iter().map(undo).collect(),
        steps[..dropped].to_vec(),
    );
    for step in &steps[dropped + 1..] {
        fewer.push(after(step, &undoing)?);
        undoing = after(&undoing, step)?;
    }
    Some(fewer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_step_leaves_the_others_in_their_places() {
        let steps = [
            vec![Splice::new(0..1, "AAA"), Splice::new(4..4, "+")],
            vec![Splice::new(4..5, "")],
            vec![Splice::new(7..8, "FF")],
        ];
        let text = |steps: &[Vec<Splice>]| applied("abcdef", steps);
        assert_eq!(text(&steps), "AAAbd+eFF");
        assert_eq!(
            [0, 1].map(|dropped| text(&without(&steps, dropped).unwrap())),
            ["abdeFF", "AAAbcd+eFF"]
        );
        assert_eq!(
            without(&[steps[0].clone(), vec![Splice::new(1..2, "x")]], 0),
            None
        );
    }
}
