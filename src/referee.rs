//! The referee: what the rules demand of each second, from the history of head positions.
//!
//! Why it is right: the body follows the head, so a snake of length n at the end of second t
//! lies on the cells that the head held in seconds t − n + 1 to t. A cell is therefore snake
//! exactly when the head's last visit to it is that recent, and the tail is the oldest of those
//! cells. An apple is eaten on the first visit to its cell, so a cell holds one exactly when it
//! is listed and was never visited. Nothing is ever moved or cleared, which leaves no order of
//! updates to get wrong. That order is where implementations of this game go astray.
//!
//! The oracles compare the engines with this game, and every other module gets the right answer from it.

use crate::case::Case;
use crate::engine::{Ending, State};
use crate::panics;
use crate::trace::{Game, Heading, Trace, Visits};

/// Plays `case` by the rules. A caller plays a case once, and passes the game to all that need it.
///
/// # Panics
/// Only if the referee itself has a fault. The message then holds the case.
#[doc(hidden)]
pub fn true_game(case: &Case) -> Game<'_> {
    panics::catch(|| play(case))
        .unwrap_or_else(|panic| panic!("the referee {panic}\n\nInput\n{case}"))
}

/// The rules of the game. The loop ends, since the turns run out and a straight snake meets a wall.
fn play(case: &Case) -> Game<'_> {
    let mut trace = Trace::default();
    let mut visits = Visits::at_start(case.size());
    let mut apples = Visits::new(case.size());
    for &apple in case.apples() {
        apples.mark(apple, 0);
    }

    let mut turns = case.turns();
    let (mut state, mut heading) = (State::START, Heading::Right);
    let mut second = 0;
    while state.ending.is_none() {
        second += 1;
        state.head = heading.ahead_of(state.head);
        if !state.head.is_on_board(case.size()) {
            state.ending = Some(Ending::Wall);
        } else if visits.since(state.head, second - u32::from(state.length)) {
            state.ending = Some(Ending::Snake);
        } else {
            if apples.contains(state.head) && !visits.contains(state.head) {
                state.length += 1;
            }
            visits.mark(state.head, second);
            // The tail is where the head was `length - 1` seconds ago. For a snake of one cell that is this very
            // second, which the trace does not hold yet.
            let tail_laid = second as usize + 1 - usize::from(state.length);
            state.tail = trace
                .states()
                .get(tail_laid)
                .map_or(state.head, |then| then.head);
        }
        trace.push(state);
        if let [turn, later @ ..] = turns
            && u32::from(turn.time) == second
        {
            heading = heading.turned(turn.side);
            turns = later;
        }
    }
    Game {
        case,
        trace,
        visits,
        apples,
    }
}

/// The right answer: the second in which the game ends.
///
/// ```
/// assert_eq!(snakediff::solve(&"5 0 1 4 D".parse()?), 9);
/// # Ok::<(), snakediff::ReadError>(())
/// ```
pub fn solve(case: &Case) -> u32 {
    true_game(case).answer()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;

    #[test]
    fn the_tail_waits_for_each_apple_once() {
        let game = true_game(&case("2 1 1 2 5 1 D 2 D 3 D 4 D 5 D")).trace;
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
