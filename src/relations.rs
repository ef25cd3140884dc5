//! Metamorphic relations: how one implementation's answers to related cases must compare.

use crate::case::{Case, Cell, Side, Turn};
use crate::referee::Referee;
use crate::subject::{Failure, Verdict};
use crate::words::Message;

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

/// A relation, the answer to a case, and the related answer or bound that contradicts it.
pub struct BrokenRelation(pub Relation, pub u32, pub u32);

use Relation::*;

pub struct Relations {
    related: Case,
    /// Each relation costs a game, so a case gets only one, which the case itself decides.
    is_sampled: bool,
}

const BETWEEN_GAMES: [Relation; 5] = [AppleOrder, StrayApples, LateTurns, FewerApples, LargerBoard];

impl Relations {
    pub fn new(is_sampled: bool) -> Self {
        Self { related: Case::smallest(), is_sampled }
    }

    /// `referee` has played `case`. It only tells where the snake goes: answers are compared with
    /// one another alone.
    pub fn check(
        &mut self,
        case: &Case,
        referee: &Referee,
        (name, original): (&str, u32),
        mut answer: impl FnMut(&Case) -> u32,
    ) -> Option<Failure> {
        let broken = |relation: Relation, other: u32| {
            let failure = Failure::new(Verdict::RuleBroken, referee.game().seconds(), original);
            let detail = [Message::quoting(name), BrokenRelation(relation, original, other).into()];
            Some(failure.of_kind(format!("{relation:?}")).because(Message::joined(": ", detail)))
        };
        let bound = (case.turns().len() as u32 + 1) * (u32::from(case.size()) - 1) + 1;
        if original > bound {
            return broken(Bound, bound);
        }
        let one = (original as usize + case.turns().len()) % BETWEEN_GAMES.len();
        for &relation in if self.is_sampled { &BETWEEN_GAMES[one..=one] } else { &BETWEEN_GAMES[..] } {
            self.related.copy_from(case);
            if !relation.apply(&mut self.related, referee) {
                continue;
            }
            let other = answer(&self.related);
            if other < original || other > original && !matches!(relation, FewerApples | LargerBoard) {
                return broken(relation, other);
            }
        }
        None
    }
}

impl Relation {
    /// Makes `case` the related one, unless there is nothing to change or the limits forbid it.
    fn apply(self, case: &mut Case, referee: &Referee) -> bool {
        let fatal = referee.game().seconds();
        match self {
            Bound => false,
            AppleOrder => case.reverse_apples(),
            StrayApples => {
                case.retain_apples(|&apple| referee.saw_head_on(apple)) || add_stray_apple(case, referee)
            }
            LateTurns => {
                let first_late = case.turns().partition_point(|turn| u32::from(turn.time) < fatal);
                let side = case.turns().get(first_late).map_or(Side::Left, |turn| turn.side.other());
                case.end_turns_with(Turn::new(fatal as u16, side))
            }
            FewerApples => {
                let any = (fatal as usize).checked_rem(case.apples().len()).map(|index| case.apples()[index]);
                case.retain_apples(|&apple| Some(apple) != any)
            }
            LargerBoard => case.enlarge(),
        }
    }
}

fn add_stray_apple(case: &mut Case, referee: &Referee) -> bool {
    let size = case.size();
    let mut cells = (1..=size).flat_map(|row| (1..=size).map(move |column| Cell::new(row, column)));
    cells.find(|&cell| !referee.saw_head_on(cell)).is_some_and(|cell| case.add_apple(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;
    use crate::words::Say;

    /// Five seconds, one of two apples eaten, one of two turns taken.
    const PLAIN: &str = "4 2 1 2 3 3 2 1 D 9 L";

    /// The relation broken by an implementation that adds `error` to the right answer.
    fn broken(text: &str, error: impl Fn(&Case) -> i32) -> Option<String> {
        let (case, mut referee) = (case(text), Referee::default());
        referee.play(&case);
        let answer = |case: &Case| Referee::default().play(case).seconds().saturating_add_signed(error(case));
        Relations::new(false)
            .check(&case, &referee, ("wrong", answer(&case)), answer)
            .map(|failure| failure.kind)
    }

    #[test]
    fn every_relation_can_be_broken() {
        let trips = |text, error: fn(&Case) -> i32, relation: &str| {
            assert_eq!(broken(text, error).as_deref(), Some(relation));
        };
        trips(PLAIN, |_| 6, "Bound");
        trips(PLAIN, |c| i32::from(!c.apples().is_sorted()), "AppleOrder");
        trips(PLAIN, |c| i32::from(c.apples().is_sorted()), "AppleOrder");
        trips(PLAIN, |c| i32::from(c.apples().contains(&Cell::new(3, 3))), "StrayApples");
        trips("4 1 1 2 1 1 D", |c| i32::from(c.apples().len() == 2), "StrayApples");
        trips(PLAIN, |c| i32::from(c.last_turn_time() == 9), "LateTurns");
        trips("4 0 1 1 D", |c| c.turns().len() as i32, "LateTurns");
        trips("4 0 2 1 D 5 D", |c| i32::from(c.turns()[1].side == Side::Left), "LateTurns");
        trips("4 0 2 1 D 5 L", |c| i32::from(c.turns()[1].side == Side::Right), "LateTurns");
        trips("4 1 1 2 1 1 D", |c| -i32::from(c.apples().is_empty()), "FewerApples");
        trips(PLAIN, |c| -2 * i32::from(c.size() == 5), "LargerBoard");
    }

    #[test]
    fn sampling_gives_a_case_one_relation_and_each_relation_some_case() {
        let mut related = Vec::new();
        for size in 4..9 {
            let (case, mut referee) =
                (case(&format!("{size} 2 1 2 3 3 5 1 D 96 L 97 L 98 L 99 L")), Referee::default());
            let original = referee.play(&case).seconds();
            let is_broken = Relations::new(true).check(&case, &referee, ("wrong", original), |_| 0);
            related.push(is_broken.unwrap().kind);
        }
        related.sort();
        assert_eq!(related, ["AppleOrder", "FewerApples", "LargerBoard", "LateTurns", "StrayApples"]);
    }

    #[test]
    fn a_broken_relation_says_what_was_changed() {
        let (case, mut referee) = (case(PLAIN), Referee::default());
        referee.play(&case);
        let detail = Relations::new(false)
            .check(&case, &referee, ("wrong", 5), |_| 4)
            .unwrap()
            .detail
            .unwrap()
            .english();
        assert!(detail.ends_with("but 5 becomes 4 when the apples are listed in reverse"), "{detail}");
    }

    #[test]
    fn what_the_relations_allow_passes() {
        assert_eq!(broken(PLAIN, |_| 0), None);
        assert_eq!(broken(PLAIN, |_| 5), None, "exactly the bound");
        assert_eq!(broken(crate::case::NINE_LINES, |_| 0), None, "longer without an apple");
    }
}
