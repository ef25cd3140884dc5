//! Builds a case by playing it. A generator moves the snake, and each apple and turn is written down as it happens.
//!
//! Every generator works through a [`CaseBuilder`], so each knows where the snake is while it decides what comes next.

use crate::case::{Cell, MAX_APPLES, MAX_TURNS, Side, Turn};
use crate::trace::{Heading, Visits};

/// A game in progress, and the apples and turns that lead to it.
pub struct CaseBuilder {
    pub size: u8,
    pub head: Cell,
    pub heading: Heading,
    pub second: u32,
    pub alive: bool,
    /// The apples laid so far. While the snake lives, it has eaten all of them.
    pub apples: Vec<Cell>,
    pub turns: Vec<Turn>,
    /// The head's last visit to each cell.
    pub visits: Visits,
    /// How many different cells the head has been on.
    pub cells_visited: u32,
}

impl Default for CaseBuilder {
    fn default() -> Self {
        Self {
            size: 0,
            head: Cell::START,
            heading: Heading::Right,
            second: 0,
            alive: false,
            apples: Vec::new(),
            turns: Vec::new(),
            visits: Visits::default(),
            cells_visited: 0,
        }
    }
}

impl CaseBuilder {
    /// Begins a new game on a board of `size` × `size` cells.
    pub fn start(&mut self, size: u8) {
        (self.size, self.head, self.heading) = (size, Cell::START, Heading::Right);
        (self.second, self.alive, self.cells_visited) = (0, true, 1);
        self.apples.clear();
        self.turns.clear();
        self.visits = Visits::at_start(size);
    }

    /// How many moves straight ahead lead to the edge of the board.
    pub fn room(&self) -> u32 {
        self.heading.room(self.head, self.size).into()
    }

    pub fn length(&self) -> u32 {
        self.apples.len() as u32 + 1
    }

    /// Whether the snake lies on the cell next to the head, in the direction `heading`.
    #[inline(always)]
    pub fn is_snake(&self, heading: Heading) -> bool {
        self.visits
            .since(heading.ahead_of(self.head), self.second + 1 - self.length())
    }

    /// Whether the head can move one cell in the direction `heading` and live.
    #[inline(always)]
    pub fn is_safe(&self, heading: Heading) -> bool {
        heading.ahead_of(self.head).is_on_board(self.size) && !self.is_snake(heading)
    }

    /// Plays one second, which may be fatal. On a cell that the head has not visited, `wants_apple` decides whether an
    /// apple lies there.
    #[inline(always)]
    pub fn advance(&mut self, wants_apple: impl FnOnce() -> bool) {
        if self.is_safe(self.heading) {
            self.advance_safely(wants_apple);
        } else {
            self.crash();
        }
    }

    /// Plays the fatal second.
    pub fn crash(&mut self) {
        (self.second, self.alive) = (self.second + 1, false);
    }

    /// Like `advance`, where the cell ahead is known to be safe.
    #[inline(always)]
    pub fn advance_safely(&mut self, wants_apple: impl FnOnce() -> bool) {
        self.second += 1;
        self.head = self.heading.ahead_of(self.head);
        if !self.visits.contains(self.head) {
            self.cells_visited += 1;
            if self.apples.len() < MAX_APPLES && wants_apple() {
                self.apples.push(self.head);
            }
        }
        self.visits.mark(self.head, self.second);
    }

    /// Turns to `side`, unless the limits of the input forbid a turn now. Returns whether it has turned.
    #[inline(always)]
    pub fn turn(&mut self, side: Side) -> bool {
        let last = self.turns.last().map_or(0, |turn| u32::from(turn.time));
        let allowed = self.alive && self.turns.len() < MAX_TURNS && last < self.second;
        if allowed {
            self.turns.push(Turn::new(self.second as u16, side));
            self.heading = self.heading.turned(side);
        }
        allowed
    }

    /// Turns to `side` if that is safe, or else to the other side if that is. Returns whether it has turned.
    #[inline(always)]
    pub fn dodge(&mut self, side: Side) -> bool {
        let safe = [side, side.other()]
            .into_iter()
            .find(|&side| self.is_safe(self.heading.turned(side)));
        safe.is_some_and(|side| self.turn(side))
    }
}
