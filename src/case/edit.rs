//! Small changes to a case that reuse its memory. `relations` makes its related cases with them, several for each case.
//!
//! Every change keeps the case valid. Each method that returns a `bool` says with it whether the case has changed.

use super::{Case, Cell, MAX_APPLES, MAX_SIZE, MAX_TURNS, Turn, limits};

impl Case {
    /// Overwrites this case with `other`, without allocating if it already has the room.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.apples.clone_from(&other.apples);
        self.turns.clone_from(&other.turns);
    }

    /// Makes the board one row and one column larger, unless it is already the largest.
    pub(crate) fn enlarge(&mut self) -> bool {
        let may_grow = self.size < MAX_SIZE;
        self.size += u8::from(may_grow);
        may_grow
    }

    pub(crate) fn reverse_apples(&mut self) -> bool {
        self.apples.reverse();
        self.apples.len() > 1
    }

    pub(crate) fn retain_apples(&mut self, keep: impl FnMut(&Cell) -> bool) -> bool {
        let before = self.apples.len();
        self.apples.retain(keep);
        self.apples.len() < before
    }

    /// Adds `apple` at the end of the list, if the limits allow it there.
    pub(crate) fn add_apple(&mut self, apple: Cell) -> bool {
        let fits = self.apples.len() < MAX_APPLES
            && limits::apple(self.size, apple.row().into(), apple.column().into()).is_ok()
            && !self.apples.contains(&apple);
        self.apples.extend(fits.then_some(apple));
        fits
    }

    /// Makes `last` the last turn, and removes every other turn from its second on.
    pub(crate) fn end_turns_with(&mut self, last: Turn) -> bool {
        let earlier = self.turns.partition_point(|turn| turn.time < last.time);
        let fits = earlier < MAX_TURNS && limits::time(0, last.time.into()).is_ok();
        let changes = fits && self.turns[earlier..] != [last];
        if changes {
            self.turns.truncate(earlier);
            self.turns.push(last);
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{Side, case};

    /// The case after `edit`, if that changed it.
    fn edited(before: &Case, edit: impl Fn(&mut Case) -> bool) -> Option<Case> {
        let mut after = Case::smallest();
        after.copy_from(before);
        assert_eq!(edit(&mut after), after != *before);
        assert_eq!(
            limits::check(after.size, &after.apples, &after.turns),
            Ok(())
        );
        (after != *before).then_some(after)
    }

    #[test]
    fn each_edit_does_what_it_says() {
        let plain = case("3 2 1 2 3 3 2 1 D 9 L");
        let gives =
            |edit: fn(&mut Case) -> bool, text| assert_eq!(edited(&plain, edit), Some(case(text)));
        gives(Case::enlarge, "4 2 1 2 3 3 2 1 D 9 L");
        gives(Case::reverse_apples, "3 2 3 3 1 2 2 1 D 9 L");
        gives(
            |c| c.retain_apples(|apple| apple.row() == 3),
            "3 1 3 3 2 1 D 9 L",
        );
        gives(
            |c| c.add_apple(Cell::new(2, 3)),
            "3 3 1 2 3 3 2 3 2 1 D 9 L",
        );
        gives(
            |c| c.end_turns_with(Turn::new(1, Side::Left)),
            "3 2 1 2 3 3 1 1 L",
        );
        gives(
            |c| c.end_turns_with(Turn::new(10, Side::Left)),
            "3 2 1 2 3 3 3 1 D 9 L 10 L",
        );
    }

    #[test]
    fn no_edit_breaks_a_limit_or_claims_a_change_in_vain() {
        let plain = case("3 1 1 2 1 9 L");
        assert_eq!(edited(&plain, Case::reverse_apples), None);
        assert_eq!(edited(&plain, |c| c.retain_apples(|_| true)), None);
        for (row, column) in [(1, 1), (1, 2), (0, 2), (2, 4)] {
            assert_eq!(
                edited(&plain, |c| c.add_apple(Cell::new(row, column))),
                None
            );
        }
        for time in [0, 9, 10_001] {
            assert_eq!(
                edited(&plain, |c| c.end_turns_with(Turn::new(time, Side::Left))),
                None
            );
        }

        let apples = (1..=100).map(|column| Cell::new(2, column)).collect();
        let full = Case::new(
            100,
            apples,
            (1..=100).map(|time| Turn::new(time, Side::Left)).collect(),
        )
        .unwrap();
        assert_eq!(edited(&full, Case::enlarge), None);
        assert_eq!(edited(&full, |c| c.add_apple(Cell::new(3, 3))), None);
        assert_eq!(
            edited(&full, |c| c.end_turns_with(Turn::new(101, Side::Right))),
            None
        );
        assert!(edited(&full, |c| c.end_turns_with(Turn::new(100, Side::Right))).is_some());
    }
}
