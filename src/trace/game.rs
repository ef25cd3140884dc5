//! The true game of a case, and its events second by second.
//!
//! The referee records only states. [`Game::moments`] is the one place that works out from those states what happened.
//! The coverage map, the situations, the shrinker and the diagnosis all read their events from it.

use super::{Event, Heading, Trace, Visits};
use crate::case::{Case, Cell, Side, Turn};
use crate::engine::{Ending, State};

/// A case together with the game that the rules make of it. `referee::true_game` plays it.
pub struct Game<'a> {
    pub case: &'a Case,
    pub trace: Trace,
    /// The head's last visit to each cell.
    pub(crate) visits: Visits,
    /// The cells that the case lists as apples.
    pub(crate) apples: Visits,
}

/// What happened in one second of a true game.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub second: u32,
    /// The snake at the end of this second.
    pub state: State,
    /// The way that the head moved.
    pub heading: Heading,
    /// What the head found on its new cell. This is never one of the two events for turns.
    pub event: Event,
    /// The second in which the head was last on its new cell. `None` on a first visit.
    pub last_visit: Option<u32>,
    /// The turn that the snake took after its move.
    pub turn: Option<Side>,
}

impl Game<'_> {
    /// The right answer, which is the second in which the game ends.
    pub fn answer(&self) -> u32 {
        self.trace.seconds()
    }

    /// Whether the head was on `cell` at any time in the game.
    pub fn has_visited(&self, cell: Cell) -> bool {
        self.visits.contains(cell)
    }

    /// One [`Moment`] for each second, from second 1 to the fatal one.
    pub fn moments(&self) -> Moments<'_> {
        Moments {
            game: self,
            second: 0,
            heading: Heading::Right,
            turns: self.case.turns(),
            visits: Visits::at_start(self.case.size()),
        }
    }
}

/// The iterator of [`Game::moments`].
pub struct Moments<'a> {
    game: &'a Game<'a>,
    /// The second of the moment that was returned last.
    second: u32,
    heading: Heading,
    /// The turns that are still to come.
    turns: &'a [Turn],
    /// The head's visits up to `second`.
    visits: Visits,
}

impl Moments<'_> {
    /// Whether the snake lies on `cell` at the end of the moment that was returned last.
    pub fn is_snake(&self, cell: Cell) -> bool {
        let length = self.game.trace.states()[self.second as usize].length;
        self.visits.since(cell, self.second + 1 - u32::from(length))
    }
}

impl Iterator for Moments<'_> {
    type Item = Moment;

    #[inline(always)]
    fn next(&mut self) -> Option<Moment> {
        let (second, heading) = (self.second + 1, self.heading);
        let state = *self.game.trace.states().get(second as usize)?;
        let last_visit = self.visits.last(state.head);
        let event = match (
            state.ending,
            last_visit,
            self.game.apples.contains(state.head),
        ) {
            (Some(Ending::Wall), ..) => Event::Wall,
            (Some(Ending::Snake), ..) => Event::Bite,
            (None, None, true) => Event::Apple,
            (None, None, false) => Event::Move,
            (None, Some(_), true) => Event::ReturnToMeal,
            (None, Some(_), false) => Event::Return,
        };
        self.second = second;
        self.visits.mark(state.head, second);

        let mut turn = None;
        if let [next, later @ ..] = self.turns
            && u32::from(next.time) == second
            && state.ending.is_none()
        {
            turn = Some(next.side);
            (self.heading, self.turns) = (heading.turned(next.side), later);
        }
        Some(Moment {
            second,
            state,
            heading,
            event,
            last_visit,
            turn,
        })
    }
}
