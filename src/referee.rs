//! The referee: what the rules demand of each second, from the history of head positions.
//!
//! Why it is right: the body follows the head, so a snake of length n at the end of second t
//! lies on the cells that the head held in seconds t − n + 1 to t. A cell is therefore snake
//! exactly when the head's last visit to it is that recent, and the tail is the oldest of those
//! cells. An apple is eaten on the first visit to its cell, so a cell holds one exactly when it
//! is listed and was never visited. Nothing is ever moved or cleared, which leaves no order of
//! updates to get wrong. That order is where implementations of this game go astray.

use std::cell::RefCell;
use std::rc::Rc;

use crate::case::{Case, Cell};
use crate::engine::{Ending, State};
use crate::panics;
use crate::trace::{Heading, Trace, Visits};

#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Referee {
    history: Trace,
    visits: Visits,
    listed: Visits,
}

impl Referee {
    /// A referee that has played `case`.
    ///
    /// Each oracle asks for the same game in turn, so a thread keeps the last one.
    ///
    /// # Panics
    /// If the referee has a fault that makes it panic. The message then holds the case.
    pub fn of(case: &Case) -> Rc<Self> {
        thread_local! {
            static LAST: RefCell<(Case, Rc<Referee>)> = {
                let mut referee = Referee::default();
                referee.play(&Case::smallest());
                RefCell::new((Case::smallest(), Rc::new(referee)))
            };
        }
        LAST.with_borrow_mut(|(played, referee)| {
            if played != case {
                let playing = Rc::make_mut(referee);
                if let Err(panic) = panics::catch(|| _ = playing.play(case)) {
                    playing.play(played);
                    panic!(
                        "the referee panicked at {}: {}\n\nInput\n{case}",
                        panic.place, panic.message
                    );
                }
                played.copy_from(case);
            }
            Rc::clone(referee)
        })
    }

    /// The true game. It ends, since the turns run out and the board does too.
    pub fn play(&mut self, case: &Case) -> &Trace {
        self.history.restart();
        self.visits.forget();
        self.visits.mark(Cell::START, 0);
        self.listed.forget();
        for &apple in case.apples() {
            self.listed.mark(apple, 0);
        }

        let mut turns = case.turns();
        let (mut state, mut heading) = (State::START, Heading::Right);
        let mut second = 0;
        while state.ending.is_none() {
            second += 1;
            state.head = heading.ahead_of(state.head);
            if !state.head.is_on_board(case.size()) {
                state.ending = Some(Ending::Wall);
            } else if self
                .visits
                .since(state.head, second - u32::from(state.length))
            {
                state.ending = Some(Ending::Snake);
            } else {
                if self.listed.since(state.head, 0) && !self.visits.since(state.head, 0) {
                    state.length += 1;
                }
                self.visits.mark(state.head, second);
                // The tail is where the head was `length - 1` seconds ago. For one cell that is now, and not in the history.
                let tail_laid = second as usize + 1 - usize::from(state.length);
                state.tail = self
                    .history
                    .states()
                    .get(tail_laid)
                    .map_or(state.head, |then| then.head);
            }
            self.history.push(state);
            if let [turn, later @ ..] = turns
                && u32::from(turn.time) == second
            {
                heading = heading.turned(turn.side);
                turns = later;
            }
        }
        &self.history
    }

    /// The game played last.
    pub fn game(&self) -> &Trace {
        &self.history
    }

    /// Whether the head was ever on `cell` in the game played last.
    pub fn saw_head_on(&self, cell: Cell) -> bool {
        self.visits.since(cell, 0)
    }
}

/// The right answer: the second in which the game ends.
///
/// ```
/// assert_eq!(snakediff::solve(&"5 0 1 4 D".parse()?), 9);
/// # Ok::<(), snakediff::ReadError>(())
/// ```
pub fn solve(case: &Case) -> u32 {
    Referee::of(case).game().seconds()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};

    #[test]
    fn a_game_that_is_held_outlives_the_next() {
        let first = Referee::of(&case(NINE_LINES));
        assert_eq!(solve(&case("5 0 1 4 D")), 9);
        assert_eq!(first.game().seconds(), 4);
    }

    #[test]
    fn the_tail_waits_for_each_apple_once() {
        let mut referee = Referee::default();
        let game = referee.play(&case("2 1 1 2 5 1 D 2 D 3 D 4 D 5 D"));
        let tails: Vec<_> = game
            .states()
            .iter()
            .map(|s| (s.tail.row(), s.tail.column(), s.length))
            .collect();
        let expected = [
            (1, 1, 1),
            (1, 1, 2),
            (1, 2, 2),
            (2, 2, 2),
            (2, 1, 2),
            (1, 1, 2),
            (1, 2, 2),
            (1, 2, 2),
        ];
        assert_eq!(tails, expected);
    }
}
