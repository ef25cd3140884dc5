//! Reads the goals that a true game meets, and remembers them.

use super::goal::{STRETCH, corner};
use super::{Count, Event, Goal, Limit, Value};
use crate::case::{Case, Cell};
use crate::engine::Ending;
use crate::referee::Referee;
use crate::trace::{Heading, Visits};

pub struct CoverageMap {
    is_met: Vec<bool>,
    /// The head's last visit to each cell, and the cells on which it ate.
    visits: Visits,
    meals: Visits,
    /// Each event's values when it last happened in this game.
    standings: [Option<Standing>; Event::ALL.len()],
    new: Vec<Goal>,
}

impl Default for CoverageMap {
    fn default() -> Self {
        Self {
            is_met: vec![false; Goal::SLOTS],
            visits: Visits::default(),
            meals: Visits::default(),
            standings: [None; _],
            new: Vec::new(),
        }
    }
}

/// Where a game has got to.
struct Moment<'a> {
    case: &'a Case,
    second: u32,
    cell: Cell,
    /// Which corner the head is on, or leaves for the wall.
    corner: Option<usize>,
    heading: Heading,
    length: u32,
    taken: u32,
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

    pub fn forget(&mut self, goal: Goal) {
        self.is_met[goal.slot()] = false;
    }

    /// Enters the goals that the true game of `case` meets, and returns those that are new.
    pub fn record(&mut self, case: &Case) -> &[Goal] {
        let referee = Referee::of(case);
        let game = referee.game();
        let corners = Heading::CLOCKWISE.map(|wall| corner(case.size(), wall));
        let mut turns = case.turns().iter().peekable();
        let mut now = Moment {
            case,
            second: 0,
            cell: Cell::START,
            corner: None,
            heading: Heading::Right,
            length: 1,
            taken: 0,
        };
        self.new.clear();
        self.standings = [None; _];
        self.meals.forget();
        self.visits.forget();
        self.visits.mark(Cell::START, 0);

        for state in &game.states()[1..] {
            let last_on_board = if state.ending == Some(Ending::Wall) {
                now.cell
            } else {
                state.head
            };
            let grew = u32::from(state.length) > now.length;
            now.second += 1;
            now.cell = state.head;
            now.length = state.length.into();
            now.corner = corners.iter().position(|&corner| corner == last_on_board);

            match (state.ending, self.visits.last(now.cell)) {
                (Some(Ending::Wall), _) => self.happen(Event::Wall, &now),
                (Some(Ending::Snake), entered) => {
                    let entered = entered.expect("the snake lies where the head has been");
                    self.happen(Event::Bite, &now);
                    self.meet(Event::Bite, Value::Entered(entered));
                    self.meet(Event::Bite, Value::Gap(now.second - entered));
                }
                (None, Some(entered)) => {
                    self.happen(Event::Move, &now);
                    self.happen(Event::Return, &now);
                    self.meet(Event::Return, Value::Gap(now.second - entered));
                    if self.meals.since(now.cell, 0) {
                        self.meet(Event::ReturnToMeal, Value::Cell(now.cell));
                    }
                }
                (None, None) if grew => {
                    self.meals.mark(now.cell, now.second);
                    self.happen(Event::Apple, &now);
                }
                (None, None) => self.happen(Event::Move, &now),
            }
            self.visits.mark(now.cell, now.second);

            if state.ending.is_none()
                && let Some(turn) = turns.next_if(|turn| u32::from(turn.time) == now.second)
            {
                now.taken += 1;
                self.happen(Event::turning(turn.side), &now);
                now.heading = now.heading.turned(turn.side);
            }
        }
        &self.new
    }

    // These two run in every second, and with the event known they come to a few instructions.
    #[inline(always)]
    fn happen(&mut self, event: Event, now: &Moment<'_>) {
        self.meet(event, Value::Cell(now.cell));
        let into_stretch = if event.is_ending() {
            (now.second - 1) % STRETCH
        } else {
            0
        };
        self.meet(event, Value::Second(now.second - into_stretch));
        if let Some(wall) = now.corner {
            self.meet(
                event,
                Value::Corner(now.case.size().into(), Heading::CLOCKWISE[wall]),
            );
        }
        let standing = Standing {
            heading: now.heading,
            length: now.length,
            taken: now.taken,
            is_late: now.second + STRETCH > event.latest(),
        };
        if self.standings[event as usize] != Some(standing) {
            self.standings[event as usize] = Some(standing);
            standing.each_value(now.case, &mut |value| self.meet(event, value));
        }
    }

    #[inline(always)]
    fn meet(&mut self, event: Event, value: Value) {
        let goal = Goal { event, value };
        if !self.is_met[goal.slot()] {
            self.is_met[goal.slot()] = true;
            self.new.push(goal);
        }
    }
}

impl Standing {
    fn each_value(self, case: &Case, visit: &mut dyn FnMut(Value)) {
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
