//! Shrinks a case by changing one number of its input, and leaving all the others as they are.
//!
//! An edit of the route shifts every later time and cell, which loses a fault that depends on one particular number. So
//! `shrink` tries these cases whenever the passes are stuck.

use crate::case::{Case, MIN_SIZE};

/// Valid cases that differ from `case` in the board's size or in one turn.
pub fn neighbours(case: &Case) -> Vec<Case> {
    let with_turns = |turns| Case::new(case.size(), case.apples().into(), turns).ok();
    let mut cases = Vec::new();
    for size in MIN_SIZE..case.size().min(16) {
        let apples = case
            .apples()
            .iter()
            .copied()
            .filter(|apple| apple.is_on_board(size))
            .collect();
        cases.extend(Case::new(size, apples, case.turns().into()));
    }
    for at in 0..case.turns().len() {
        let mut fewer = case.turns().to_vec();
        fewer.remove(at);
        cases.extend(with_turns(fewer));
    }
    // With many turns, moving one of them only ever spoils the route.
    if case.turns().len() <= 8 {
        for (at, turn) in case.turns().iter().enumerate() {
            for time in (1..=10)
                .chain([100, 1_000])
                .filter(|&time| time < turn.time)
            {
                let mut turns = case.turns().to_vec();
                turns[at].time = time;
                cases.extend(with_turns(turns));
            }
        }
    }
    cases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;

    #[test]
    fn one_number_changes_at_a_time() {
        let expected = [
            "2 0 2 2 D 4 L",
            "3 1 3 3 1 4 L",
            "3 1 3 3 1 2 D",
            "3 1 3 3 2 1 D 4 L",
            "3 1 3 3 2 2 D 3 L",
        ];
        assert_eq!(neighbours(&case("3 1 3 3 2 2 D 4 L")), expected.map(case));
    }
}
