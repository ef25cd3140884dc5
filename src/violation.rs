//! Names the rule that a wrong game breaks, by comparing its states with those of the true game.
//!
//! The oracles use this for engines, and `mistakes` and `report` use it for the games of known mistakes.

use std::fmt;

use crate::case::Cell;
use crate::engine::{Ending, State};
use crate::trace::Trace;

/// A rule of the game, as it was broken in one second. The `Display` below states each rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    WallIgnored(Cell),
    WrongMove { expected: Cell, reported: Cell },
    SnakeIgnored(Cell),
    EndedEarly(Cell),
    WrongLength { expected: u16, reported: u16 },
    WrongTail { expected: Cell, reported: Cell },
    WrongAnswer { expected: u32, reported: u32 },
}

impl Violation {
    /// The first rule that the state `reported` breaks, where the rules demand `expected`. `None` if the states are
    /// equal.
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

    /// The first second in which the game `played` differs from the true `game`, and the rule that it breaks. If the
    /// states agree, the `answer` that was given after the game is checked too.
    pub fn first(game: &Trace, played: &Trace, answer: Option<u32>) -> Option<(u32, Self)> {
        for (second, (&expected, &reported)) in (0..).zip(game.states().iter().zip(played.states()))
        {
            if let Some(violation) = Self::between(expected, reported) {
                return Some((second, violation));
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

    /// A short name for the broken rule, which tests compare.
    #[cfg(test)]
    fn rule(self) -> &'static str {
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

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WallIgnored(cell) => write!(
                f,
                "the head runs into the wall at {cell}, so the game must end there"
            ),
            Self::WrongMove { expected, reported } => {
                write!(f, "the head must move to {expected}, not {reported}")
            }
            Self::SnakeIgnored(cell) => write!(
                f,
                "the head runs into the snake at {cell}, so the game must end there"
            ),
            Self::EndedEarly(cell) => {
                write!(f, "the head reaches {cell} safely, so the game must go on")
            }
            Self::WrongLength { expected, reported } => {
                write!(f, "the snake's length must be {expected}, not {reported}")
            }
            Self::WrongTail { expected, reported } => {
                write!(f, "the tail must be on {expected}, not {reported}")
            }
            Self::WrongAnswer { expected, reported } => write!(
                f,
                "the answer is the fatal second, {expected}, not {reported}"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{NINE_LINES, case};
    use crate::referee::true_game;

    /// What the referee says when the true game is falsified in one second.
    fn falsified(
        text: &str,
        second: usize,
        lie: impl Fn(&mut State),
    ) -> Option<(u32, &'static str)> {
        let game = true_game(&case(text)).trace;
        let mut played = Trace::default();
        for (at, &(mut state)) in game.states().iter().enumerate().skip(1) {
            if at == second {
                lie(&mut state);
            }
            played.push(state);
        }
        Violation::first(&game, &played, Some(game.seconds()))
            .map(|(second, violation)| (second, violation.rule()))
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
        let game = true_game(&case(NINE_LINES)).trace;
        let (second, violation) = Violation::first(&game, &game, Some(3)).unwrap();
        assert_eq!(
            (second, violation.rule(), violation),
            (
                4,
                "answer",
                Violation::WrongAnswer {
                    expected: 4,
                    reported: 3
                }
            )
        );
        assert_eq!(
            Violation::first(&game, &Trace::default(), Some(4)),
            Some((0, Violation::EndedEarly(Cell::START)))
        );
        assert_eq!(Violation::first(&game, &Trace::default(), None), None);
    }
}
