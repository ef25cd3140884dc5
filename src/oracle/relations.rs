//! Metamorphic relations: how one implementation's answers to related cases must compare.

use crate::case::{Case, Cell, Side, Turn};
use crate::subject::{Failure, Verdict};
use crate::trace::{Trace, Visits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Relation {
    #[error("no game may last more than (L + 1)(N − 1) + 1 seconds")]
    Bound,
    #[error("the order of the apples must change nothing")]
    AppleOrder,
    #[error("apples off the snake's path must change nothing")]
    StrayApples,
    #[error("turns after death must change nothing")]
    LateTurns,
    /// The shorter snake is part of the longer one in every second.
    #[error("removing an apple must never shorten the game")]
    FewerApples,
    #[error("enlarging the board must never shorten the game")]
    LargerBoard,
}

use Relation::*;

pub struct Relations {
    path: Visits,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
    related: Case,
}

impl Default for Relations {
    fn default() -> Self {
        Self { path: Visits::default(), apples: Vec::new(), turns: Vec::new(), related: Case::smallest() }
    }
}

impl Relations {
    /// `game` only tells where the snake goes; answers are compared with one another alone.
    pub fn check(
        &mut self,
        case: &Case,
        game: &Trace,
        (name, original): (&str, u32),
        mut answer: impl FnMut(&Case) -> u32,
    ) -> Result<(), Box<Failure>> {
        let broken = |relation: Relation, evidence: String| {
            let failure = Failure::new(Verdict::RuleBroken, game.seconds(), original);
            Err(Box::new(
                failure.of_kind(format!("{relation:?}")).because(format!("{name}: {relation}, {evidence}")),
            ))
        };
        let bound = (case.turns().len() as u32 + 1) * (u32::from(case.size()) - 1) + 1;
        if original > bound {
            return broken(Bound, format!("which is {bound} here"));
        }
        for relation in [AppleOrder, StrayApples, LateTurns, FewerApples, LargerBoard] {
            let Some(related) = self.relate(relation, case, game) else { continue };
            let other = answer(related);
            if other < original || other > original && !matches!(relation, FewerApples | LargerBoard) {
                let text = related.to_string().replace('\n', " ");
                return broken(relation, format!("but {original} becomes {other} for: {}", text.trim_end()));
            }
        }
        Ok(())
    }

    /// The related case, unless the relation has nothing to change or the limits forbid it.
    fn relate(&mut self, relation: Relation, case: &Case, game: &Trace) -> Option<&Case> {
        case.apples().clone_into(&mut self.apples);
        case.turns().clone_into(&mut self.turns);
        let mut size = case.size();
        match relation {
            Bound => {}
            AppleOrder => self.apples.reverse(),
            StrayApples => self.toggle_stray_apples(size, game),
            LateTurns => self.toggle_late_turns(game.seconds()),
            FewerApples => {
                let any = (game.seconds() as usize).checked_rem(self.apples.len())?;
                self.apples.remove(any);
            }
            LargerBoard => size += 1,
        }
        self.related.assign(size, &self.apples, &self.turns).ok()?;
        (self.related != *case).then_some(&self.related)
    }

    /// Removes the apples off the path, or adds one if there are none.
    fn toggle_stray_apples(&mut self, size: u8, game: &Trace) {
        self.path.forget();
        game.states().iter().for_each(|state| self.path.mark(state.head, 0));
        let before = self.apples.len();
        self.apples.retain(|&apple| self.path.since(apple, 0));
        if self.apples.len() == before {
            let mut cells = (1..=size).flat_map(|row| (1..=size).map(move |column| Cell::new(row, column)));
            self.apples.extend(cells.find(|&cell| !self.path.since(cell, 0)));
        }
    }

    /// Replaces the turns from the fatal second on with a single other one.
    fn toggle_late_turns(&mut self, fatal: u32) {
        let taken = self.turns.partition_point(|turn| u32::from(turn.time) < fatal);
        let side = self.turns.get(taken).map_or(Side::Left, |turn| turn.side.other());
        self.turns.truncate(taken);
        self.turns.push(Turn::new(fatal as u16, side));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;
    use crate::oracle::Referee;

    /// Five seconds, one of two apples eaten, one of two turns taken.
    const PLAIN: &str = "4 2 1 2 3 3 2 1 D 9 L";

    /// The relation broken by an implementation that adds `error` to the right answer.
    fn broken(text: &str, error: impl Fn(&Case) -> i32) -> Option<String> {
        let (case, mut referee) = (case(text), Referee::default());
        let game = referee.play(&case).clone();
        let mut answer = |case: &Case| referee.play(case).seconds().saturating_add_signed(error(case));
        Relations::default()
            .check(&case, &game, ("wrong", answer(&case)), answer)
            .err()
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
        trips("4 1 1 2 1 1 D", |c| -i32::from(c.apples().is_empty()), "FewerApples");
        trips(PLAIN, |c| -2 * i32::from(c.size() == 5), "LargerBoard");
    }

    #[test]
    fn what_the_relations_allow_passes() {
        assert_eq!(broken(PLAIN, |_| 0), None);
        assert_eq!(broken(PLAIN, |_| 5), None, "exactly the bound");
        assert_eq!(broken(crate::case::NINE_LINES, |_| 0), None, "longer without an apple");
    }
}
