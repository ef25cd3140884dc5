//! Records which goals have been met. It walks the moments of a true game, and marks the goals of each event.
//!
//! The covering set uses the map to skip goals that an earlier case has met. The fuzzer's mutator uses it to pick a new
//! goal.

use super::goal::{STRETCH, corner};
use super::{CountKind, Extreme, Goal, GoalValue};
use crate::case::{Case, Cell};
use crate::trace::{Event, Game, Heading, Moment};

/// The set of goals that the recorded games have met.
pub struct CoverageMap {
    /// Indexed by [`Goal::slot`].
    is_met: Vec<bool>,
    /// For each event, its slow values when it last happened in the game that is being recorded.
    slow_values: [Option<SlowValues>; Event::ALL.len()],
    /// The goals that the game being recorded is the first to meet.
    new: Vec<Goal>,
}

impl Default for CoverageMap {
    fn default() -> Self {
        Self {
            is_met: vec![false; Goal::SLOTS],
            slow_values: [None; _],
            new: Vec::new(),
        }
    }
}

/// A moment of a game, with the other values that goals ask about.
struct Position<'a> {
    case: &'a Case,
    moment: Moment,
    /// The corner that the head is on, or that it leaves for the wall, as an index into [`Heading::CLOCKWISE`].
    corner: Option<usize>,
    turns_taken: u32,
}

/// The values of a game that stay the same for many seconds in a row. Their goals are marked only when one changes.
#[derive(Clone, Copy, PartialEq)]
struct SlowValues {
    heading: Heading,
    length: u32,
    taken: u32,
    is_late: bool,
}

impl CoverageMap {
    /// Whether a recorded game has met `goal`.
    pub fn has(&self, goal: Goal) -> bool {
        self.is_met[goal.slot()]
    }

    /// Marks `goal` as not met.
    pub fn forget(&mut self, goal: Goal) {
        self.is_met[goal.slot()] = false;
    }

    /// Marks the goals that `game` meets, and returns those that no earlier game had met.
    pub fn record(&mut self, game: &Game<'_>) -> &[Goal] {
        let corners = Heading::CLOCKWISE.map(|wall| corner(game.case.size(), wall));
        let (mut last_on_board, mut turns_taken) = (Cell::START, 0);
        self.new.clear();
        self.slow_values = [None; _];

        for moment in game.moments() {
            if moment.event != Event::Wall {
                last_on_board = moment.state.head;
            }
            let corner = corners.iter().position(|&corner| corner == last_on_board);
            let mut now = Position {
                case: game.case,
                moment,
                corner,
                turns_taken,
            };
            match (moment.event, moment.last_visit) {
                (Event::Bite, Some(entered)) => {
                    self.meet_all(Event::Bite, &now);
                    self.meet(Event::Bite, GoalValue::Entered(entered));
                    self.meet(Event::Bite, GoalValue::Gap(moment.second - entered));
                }
                // A return to a meal is a return, and a return is a move.
                (event, Some(entered)) => {
                    self.meet_all(Event::Move, &now);
                    self.meet_all(Event::Return, &now);
                    self.meet(Event::Return, GoalValue::Gap(moment.second - entered));
                    if event == Event::ReturnToMeal {
                        self.meet(event, GoalValue::Cell(moment.state.head));
                    }
                }
                (event, None) => self.meet_all(event, &now),
            }
            if let Some(side) = moment.turn {
                turns_taken += 1;
                now.turns_taken = turns_taken;
                self.meet_all(Event::turning(side), &now);
            }
        }
        &self.new
    }

    /// Marks every goal that `event` meets by happening at the position `now`.
    // This and `meet` run in every second. Inlined, with the event known, they come to a few instructions.
    #[inline(always)]
    fn meet_all(&mut self, event: Event, now: &Position<'_>) {
        let Moment {
            second,
            state,
            heading,
            ..
        } = now.moment;
        self.meet(event, GoalValue::Cell(state.head));
        let into_stretch = if event.is_ending() {
            (second - 1) % STRETCH
        } else {
            0
        };
        self.meet(event, GoalValue::Second(second - into_stretch));
        if let Some(wall) = now.corner {
            self.meet(
                event,
                GoalValue::Corner(now.case.size().into(), Heading::CLOCKWISE[wall]),
            );
        }
        let values = SlowValues {
            heading,
            length: state.length.into(),
            taken: now.turns_taken,
            is_late: second + STRETCH > event.latest(),
        };
        if self.slow_values[event as usize] != Some(values) {
            self.slow_values[event as usize] = Some(values);
            values.each_value(now.case, &mut |value| self.meet(event, value));
        }
    }

    /// Marks one goal, and adds it to `new` if it had not been met.
    #[inline(always)]
    fn meet(&mut self, event: Event, value: GoalValue) {
        let goal = Goal { event, value };
        if !self.is_met[goal.slot()] {
            self.is_met[goal.slot()] = true;
            self.new.push(goal);
        }
    }
}

impl SlowValues {
    /// Calls `visit` with each count that these values and `case` have, and with each pair of extremes among them.
    fn each_value(self, case: &Case, visit: &mut dyn FnMut(GoalValue)) {
        let (apples, turns) = (case.apples().len() as u32, case.turns().len() as u32);
        let counts = [case.size().into(), apples, turns, self.length, self.taken];
        CountKind::ALL.into_iter().for_each(|count| {
            visit(GoalValue::Count(
                count,
                counts[count as usize],
                self.heading,
            ))
        });
        let holds = |extreme: &Extreme| match *extreme {
            Extreme::Least(count) => counts[count as usize] == *count.range().start(),
            Extreme::Most(count) => counts[count as usize] == *count.range().end(),
            Extreme::Late => self.is_late,
        };
        if Extreme::ALL.into_iter().filter(holds).count() > 1 {
            Extreme::pairs(&Extreme::ALL.into_iter().filter(holds).collect::<Vec<_>>())
                .for_each(visit);
        }
    }
}
