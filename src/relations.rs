//! The metamorphic relations: rules for how one implementation's answers to related cases must compare.
//!
//! They need no right answer, so they would catch a fault that the referee shared with every engine. `oracles` checks
//! them on the engines.

use std::fmt;

use crate::case::{Case, Cell, Side, Turn};
use crate::trace::Game;

/// A rule that relates the answer to a case and the answer to a changed copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// No game lasts more than (L + 1)(N − 1) + 1 seconds.
    Bound,
    /// The order of the apples changes nothing.
    AppleOrder,
    /// Apples off the snake's path change nothing.
    StrayApples,
    /// Turns after death change nothing.
    LateTurns,
    /// Removing an apple never shortens the game: the shorter snake is part of the longer one in every second.
    FewerApples,
    /// Enlarging the board never shortens the game.
    LargerBoard,
}

use Relation::*;

/// A relation that an implementation has broken, with the two numbers that show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrokenRelation {
    pub relation: Relation,
    /// The implementation's answer to the original case.
    pub before: u32,
    /// Its answer to the related case. For [`Relation::Bound`] this is the bound.
    pub after: u32,
}

impl fmt::Display for BrokenRelation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            relation,
            before,
            after,
        } = self;
        let (rule, change) = match relation {
            Bound => {
                return write!(
                    f,
                    "no game may last more than (L + 1)(N − 1) + 1 seconds, which is {after} here"
                );
            }
            AppleOrder => (
                "the order of the apples must change nothing",
                "the apples are listed in reverse",
            ),
            StrayApples => (
                "apples off the snake's path must change nothing",
                "such apples are removed, or one is added",
            ),
            LateTurns => (
                "turns after death must change nothing",
                "one other turn takes the place of those from the fatal second on",
            ),
            FewerApples => (
                "removing an apple must never shorten the game",
                "one apple is removed",
            ),
            LargerBoard => (
                "enlarging the board must never shorten the game",
                "N is one more",
            ),
        };
        write!(f, "{rule}, but {before} becomes {after} when {change}")
    }
}

/// Checks every relation on the implementation `answer`, starting from the case of `game`.
///
/// The true game is used only to build the related cases. The implementation's answers are compared with each other,
/// and never with the referee's.
pub fn check(game: &Game<'_>, answer: impl Fn(&Case) -> u32) -> Result<(), BrokenRelation> {
    let case = game.case;
    let original = answer(case);
    let broken = |relation, after| {
        Err(BrokenRelation {
            relation,
            before: original,
            after,
        })
    };

    let bound = (case.turns().len() as u32 + 1) * (u32::from(case.size()) - 1) + 1;
    if original > bound {
        return broken(Bound, bound);
    }
    let mut related = case.clone();
    for relation in [AppleOrder, StrayApples, LateTurns, FewerApples, LargerBoard] {
        related.copy_from(case);
        if !relation.apply(&mut related, game) {
            continue;
        }
        let other = answer(&related);
        let holds = match relation {
            FewerApples | LargerBoard => other >= original,
            _ => other == original,
        };
        if !holds {
            return broken(relation, other);
        }
    }
    Ok(())
}

impl Relation {
    /// Changes `case` into the related case. Returns false if there is nothing to change, or the limits forbid the
    /// change.
    fn apply(self, case: &mut Case, game: &Game<'_>) -> bool {
        let fatal = game.answer();
        match self {
            Bound => false,
            AppleOrder => case.reverse_apples(),
            StrayApples => {
                case.retain_apples(|&apple| game.has_visited(apple)) || add_stray_apple(case, game)
            }
            LateTurns => {
                let first_late = case
                    .turns()
                    .partition_point(|turn| u32::from(turn.time) < fatal);
                let side = case
                    .turns()
                    .get(first_late)
                    .map_or(Side::Left, |turn| turn.side.other());
                case.end_turns_with(Turn::new(fatal as u16, side))
            }
            FewerApples => {
                let any = (fatal as usize)
                    .checked_rem(case.apples().len())
                    .map(|index| case.apples()[index]);
                case.retain_apples(|&apple| Some(apple) != any)
            }
            LargerBoard => case.enlarge(),
        }
    }
}

/// Adds an apple on the first cell that the snake never visits. Returns whether that was possible.
fn add_stray_apple(case: &mut Case, game: &Game<'_>) -> bool {
    let size = case.size();
    let mut cells = (1..=size).flat_map(|row| (1..=size).map(move |column| Cell::new(row, column)));
    cells
        .find(|&cell| !game.has_visited(cell))
        .is_some_and(|cell| case.add_apple(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;
    use crate::referee::true_game;

    /// Five seconds, one of two apples eaten, one of two turns taken.
    const PLAIN: &str = "4 2 1 2 3 3 2 1 D 9 L";

    /// The relation broken by an implementation that adds `error` to the right answer.
    fn broken(text: &str, error: impl Fn(&Case) -> i32) -> Option<String> {
        let answer = |case: &Case| crate::solve(case).saturating_add_signed(error(case));
        check(&true_game(&case(text)), answer)
            .err()
            .map(|broken| format!("{:?}", broken.relation))
    }

    #[test]
    fn every_relation_can_be_broken() {
        let trips = |text, error: fn(&Case) -> i32, relation: &str| {
            assert_eq!(broken(text, error).as_deref(), Some(relation));
        };
        trips(PLAIN, |_| 6, "Bound");
        trips(PLAIN, |c| i32::from(!c.apples().is_sorted()), "AppleOrder");
        trips(PLAIN, |c| i32::from(c.apples().is_sorted()), "AppleOrder");
        trips(
            PLAIN,
            |c| i32::from(c.apples().contains(&Cell::new(3, 3))),
            "StrayApples",
        );
        trips(
            "4 1 1 2 1 1 D",
            |c| i32::from(c.apples().len() == 2),
            "StrayApples",
        );
        trips(PLAIN, |c| i32::from(c.last_turn_time() == 9), "LateTurns");
        trips("4 0 1 1 D", |c| c.turns().len() as i32, "LateTurns");
        trips(
            "4 0 2 1 D 5 D",
            |c| i32::from(c.turns()[1].side == Side::Left),
            "LateTurns",
        );
        trips(
            "4 0 2 1 D 5 L",
            |c| i32::from(c.turns()[1].side == Side::Right),
            "LateTurns",
        );
        trips(
            "4 1 1 2 1 1 D",
            |c| -i32::from(c.apples().is_empty()),
            "FewerApples",
        );
        trips(PLAIN, |c| -2 * i32::from(c.size() == 5), "LargerBoard");
    }

    #[test]
    fn a_broken_relation_says_what_was_changed() {
        let answer = |case: &Case| if case.apples().is_sorted() { 5 } else { 4 };
        let detail = check(&true_game(&case(PLAIN)), answer)
            .unwrap_err()
            .to_string();
        assert!(
            detail.ends_with("but 5 becomes 4 when the apples are listed in reverse"),
            "{detail}"
        );
    }

    #[test]
    fn what_the_relations_allow_passes() {
        assert_eq!(broken(PLAIN, |_| 0), None);
        assert_eq!(broken(PLAIN, |_| 5), None, "exactly the bound");
        assert_eq!(
            broken(crate::case::NINE_LINES, |_| 0),
            None,
            "longer without an apple"
        );
    }
}
