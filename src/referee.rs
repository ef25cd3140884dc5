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
use crate::trace::{Heading, Trace, Visits};

/// A rule, as broken in one second.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    WallIgnored(Cell),
    WrongMove { expected: Cell, reported: Cell },
    SnakeIgnored(Cell),
    EndedEarly(Cell),
    WrongLength { expected: u16, reported: u16 },
    WrongTail { expected: Cell, reported: Cell },
    WrongAnswer { expected: u32, reported: u32 },
}

#[doc(hidden)]
impl Breach {
    /// The first rule that `reported` breaks, where the rules demand `expected`.
    pub fn between(expected: State, reported: State) -> Option<Self> {
        Some(match expected.ending {
            Some(Ending::Wall) if reported.ending != expected.ending => {
                Self::WallIgnored(expected.head)
            }
            _ if reported.head != expected.head => Self::WrongMove {
                expected: expected.head,
                reported: reported.head,
            },
            Some(Ending::Snake) if reported.ending != expected.ending => {
                Self::SnakeIgnored(expected.head)
            }
            None if reported.ending.is_some() => Self::EndedEarly(expected.head),
            _ if reported.length != expected.length => Self::WrongLength {
                expected: expected.length,
                reported: reported.length,
            },
            _ if reported.tail != expected.tail => Self::WrongTail {
                expected: expected.tail,
                reported: reported.tail,
            },
            _ => return None,
        })
    }

    /// The first second in which a recorded game, or the answer given after it, breaks a rule.
    pub fn first(game: &Trace, played: &Trace, answer: Option<u32>) -> Option<(u32, Self)> {
        for (second, (&expected, &reported)) in (0..).zip(game.states().iter().zip(played.states()))
        {
            if let Some(breach) = Self::between(expected, reported) {
                return Some((second, breach));
            }
        }
        let (reported, expected) = (answer?, game.seconds());
        if played.seconds() < expected {
            Some((played.seconds(), Self::EndedEarly(played.last().head)))
        } else if reported != expected {
            Some((expected, Self::WrongAnswer { expected, reported }))
        } else {
            None
        }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::WallIgnored(_) => "wall",
            Self::WrongMove { .. } => "move",
            Self::SnakeIgnored(_) => "collision",
            Self::EndedEarly(_) => "survival",
            Self::WrongLength { .. } => "growth",
            Self::WrongTail { .. } => "tail",
            Self::WrongAnswer { .. } => "answer",
        }
    }
}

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
                played.copy_from(case);
                Rc::make_mut(referee).play(case);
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

    /// What the referee says when the true game is falsified in one second.
    fn falsified(
        text: &str,
        second: usize,
        lie: impl Fn(&mut State),
    ) -> Option<(u32, &'static str)> {
        let game = Referee::default().play(&case(text)).clone();
        let mut played = Trace::default();
        for (at, &(mut state)) in game.states().iter().enumerate().skip(1) {
            if at == second {
                lie(&mut state);
            }
            played.push(state);
        }
        Breach::first(&game, &played, Some(game.seconds()))
            .map(|(second, breach)| (second, breach.rule()))
    }

    #[test]
    fn a_game_that_is_held_outlives_the_next() {
        let first = Referee::of(&case(NINE_LINES));
        assert_eq!(solve(&case("5 0 1 4 D")), 9);
        assert_eq!(first.game().seconds(), 4);
    }

    #[test]
    fn every_rule_can_be_broken() {
        let wall = "3 1 1 2 1 9 D";
        assert_eq!(falsified(wall, 3, |s| s.ending = None), Some((3, "wall")));
        assert_eq!(
            falsified(wall, 3, |s| s.ending = Some(Ending::Snake)),
            Some((3, "wall"))
        );
        assert_eq!(
            falsified(wall, 3, |s| s.head = Cell::new(2, 2)),
            Some((3, "move"))
        );
        assert_eq!(
            falsified(wall, 2, |s| s.head = Cell::new(2, 2)),
            Some((2, "move"))
        );
        assert_eq!(
            falsified(NINE_LINES, 4, |s| s.ending = None),
            Some((4, "collision"))
        );
        assert_eq!(
            falsified(wall, 2, |s| s.ending = Some(Ending::Wall)),
            Some((2, "survival"))
        );
        assert_eq!(falsified(wall, 1, |s| s.length = 1), Some((1, "growth")));
        assert_eq!(
            falsified(wall, 2, |s| s.tail = Cell::START),
            Some((2, "tail"))
        );
        assert_eq!(falsified(wall, 2, |_| ()), None);
        assert_eq!(falsified(NINE_LINES, 4, |_| ()), None);
    }

    #[test]
    fn the_answer_is_judged_too() {
        let game = Referee::default().play(&case(NINE_LINES)).clone();
        let (second, breach) = Breach::first(&game, &game, Some(3)).unwrap();
        assert_eq!(
            (second, breach.rule(), breach),
            (
                4,
                "answer",
                Breach::WrongAnswer {
                    expected: 4,
                    reported: 3
                }
            )
        );
        assert_eq!(
            Breach::first(&game, &Trace::default(), Some(4)),
            Some((0, Breach::EndedEarly(Cell::START)))
        );
        assert_eq!(Breach::first(&game, &Trace::default(), None), None);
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
