//! Reads the goals that a true game meets, and remembers them.

use super::goal::{STRETCH, corner};
use super::{Count, Event, Goal, Limit, Value};
use crate::case::{Case, Side};
use crate::engine::Ending;
use crate::referee::Referee;
use crate::trace::{Heading, Visits};

pub struct CoverageMap {
    is_met: Vec<bool>,
    /// The head's last visit to each cell, and the cells on which it ate.
    visits: Visits,
    meals: Visits,
}

impl Default for CoverageMap {
    fn default() -> Self {
        Self {
            is_met: vec![false; Goal::SLOTS],
            visits: Visits::default(),
            meals: Visits::default(),
        }
    }
}

/// The values that stay the same for many seconds in a row.
#[derive(Clone, Copy, PartialEq)]
struct Standing {
    heading: Heading,
    length: u32,
    taken: u32,
    is_late: bool,
}

impl CoverageMap {
    pub fn has(&self, goal: Goal) -> bool {
        self.is_met[goal.slot()]
    }

    /// Enters the goals that the true game of `case` meets, and tells each new one to `on_new`.
    pub fn record(&mut self, case: &Case, mut on_new: impl FnMut(Goal)) {
        let referee = Referee::of(case);
        let game = referee.game();
        let Self {
            is_met,
            visits,
            meals,
        } = self;
        let mut meet = |goal: Goal| {
            if !std::mem::replace(&mut is_met[goal.slot()], true) {
                on_new(goal);
            }
        };
        let (states, size) = (game.states(), case.size());
        let (mut heading, mut taken, mut standings) = (Heading::Right, 0, [None; Event::ALL.len()]);
        let corners = Heading::CLOCKWISE.map(|wall| corner(size, wall));
        meals.forget();
        visits.forget();
        visits.mark(states[0].head, 0);
        for (second, state) in (1..).zip(&states[1..]) {
            let (head, length) = (state.head, u32::from(state.length));
            let last_on_board = if state.ending == Some(Ending::Wall) {
                states[second as usize - 1].head
            } else {
                head
            };
            let corner_here = corners.iter().position(|&corner| corner == last_on_board);
            let last_visit = visits.last(head);
            let mut happen = |event: Event, taken: u32| {
                let mut at = |value| meet(Goal { event, value });
                if let (Event::Bite | Event::Return, Some(entered)) = (event, last_visit) {
                    at(Value::Gap(second - entered));
                    if event == Event::Bite {
                        at(Value::Entered(entered));
                    }
                }
                at(Value::Cell(head));
                at(Value::Second(if event.is_ending() {
                    second - (second - 1) % STRETCH
                } else {
                    second
                }));
                if let Some(wall) = corner_here {
                    at(Value::Corner(size.into(), Heading::CLOCKWISE[wall]));
                }
                let standing = Standing {
                    heading,
                    length,
                    taken,
                    is_late: second + STRETCH > event.latest(),
                };
                if standings[event as usize].replace(standing) != Some(standing) {
                    standing.each_value(case, at);
                }
            };
            match state.ending {
                Some(Ending::Wall) => return happen(Event::Wall, taken),
                Some(Ending::Snake) => return happen(Event::Bite, taken),
                None if game.grew(second as usize) => {
                    meals.mark(head, second);
                    happen(Event::Apple, taken);
                }
                None => {
                    happen(Event::Move, taken);
                    if last_visit.is_some() {
                        happen(Event::Return, taken);
                    }
                    if meals.since(head, 0) {
                        happen(Event::ReturnToMeal, taken);
                    }
                }
            }
            visits.mark(head, second);
            if let Some(turn) = case
                .turns()
                .get(taken as usize)
                .filter(|turn| u32::from(turn.time) == second)
            {
                taken += 1;
                happen(
                    if turn.side == Side::Right {
                        Event::TurnRight
                    } else {
                        Event::TurnLeft
                    },
                    taken,
                );
                heading = heading.turned(turn.side);
            }
        }
    }
}

impl Standing {
    fn each_value(self, case: &Case, mut visit: impl FnMut(Value)) {
        let (apples, turns) = (case.apples().len() as u32, case.turns().len() as u32);
        let counts = [case.size().into(), apples, turns, self.length, self.taken];
        Count::ALL
            .into_iter()
            .for_each(|count| visit(Value::Count(count, counts[count as usize], self.heading)));
        let holds = |limit: &Limit| match *limit {
            Limit::Least(count) => counts[count as usize] == *count.range().start(),
            Limit::Most(count) => counts[count as usize] == *count.range().end(),
            Limit::Late => self.is_late,
        };
        if Limit::ALL.into_iter().filter(holds).count() > 1 {
            Limit::pairs(&Limit::ALL.into_iter().filter(holds).collect::<Vec<_>>()).for_each(visit);
        }
    }
}
