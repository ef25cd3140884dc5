//! Recorded games, and what can be read from them.
//!
//! A [`Trace`] is the list of states of any game, right or wrong. A [`Game`] is a case with its true trace, as the
//! referee has played it. From a game come its events, second by second, and the [`Situation`]s that it shows.

mod event;
mod game;
mod heading;
mod situation;
mod survey;
mod visits;

pub use event::Event;
pub use game::{Game, Moment};
pub use heading::Heading;
pub use situation::{Situation, SituationGroup, Situations};
pub use visits::Visits;

use crate::engine::State;

/// The state after each second of a game, from second 0 on.
#[derive(Clone, Debug)]
pub struct Trace {
    states: Vec<State>,
}

impl Default for Trace {
    fn default() -> Self {
        // Most games are short, and so never make the vector grow.
        let mut states = Vec::with_capacity(128);
        states.push(State::START);
        Self { states }
    }
}

impl Trace {
    /// Removes every state after `second`.
    pub fn cut_after(&mut self, second: u32) {
        self.states.truncate(second as usize + 1);
    }

    pub fn push(&mut self, state: State) {
        self.states.push(state);
    }

    /// The states, indexed by second.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The last second that is recorded. For a true game this is the answer.
    pub fn seconds(&self) -> u32 {
        self.states.len() as u32 - 1
    }

    /// The state of the last second that is recorded.
    pub fn last(&self) -> State {
        self.states[self.states.len() - 1]
    }

    /// Whether the snake grew in `second`.
    pub fn grew(&self, second: usize) -> bool {
        second > 0 && self.states[second].length > self.states[second - 1].length
    }

    /// The way the head moved in `second`.
    pub fn heading(&self, second: usize) -> Heading {
        match second {
            0 => Heading::Right,
            _ => Heading::between(self.states[second - 1].head, self.states[second].head),
        }
    }
}
