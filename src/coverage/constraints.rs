//! Describes a wanted game: one event, and the values at which it must happen.
//!
//! A goal turns itself into [`Constraints`], and the directed generator makes a case that meets them. Some constraints
//! cannot be met under the rules, and [`Constraints::why_impossible`] gives the reason.

use crate::case::{Cell, MAX_APPLES, MAX_SIZE, MAX_TURNS};
use crate::trace::{Event, Heading};

/// The last second in which the head can enter a cell that it bites later. It must go on past the cell, and then needs
/// three more turns to come back.
const LAST_ENTRY_BITTEN: u32 = 98 * 99 - 1;
/// The most seconds that can lie between two visits to a cell. The head leaves an inner cell on the second leg, circles
/// the edge, and comes back on the last leg. The two legs out and the two legs in are each a move short of the full 99.
const LONGEST_GAP: u32 = 100 * 99 - 4;

/// An event, and the values that the game must have when it happens. A field that is `None` may have any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraints {
    pub event: Event,
    /// The board size N.
    pub size: Option<u32>,
    /// The number of apples K that the case lists.
    pub apples: Option<u32>,
    /// The number of turns L that the case lists.
    pub turns: Option<u32>,
    /// The snake's length just after the event.
    pub length: Option<u32>,
    /// How many turns the snake has taken, including the event itself if that is a turn.
    pub taken: Option<u32>,
    /// The way that the head moves in the event's second.
    pub heading: Option<Heading>,
    /// The cell that the head moves to in that second.
    pub cell: Option<Cell>,
    /// The first and the last second in which the event may happen.
    pub seconds: Option<(u32, u32)>,
    /// For a head that comes back to a cell: the second of its previous visit.
    pub entered: Option<u32>,
    /// For a head that comes back to a cell: the number of seconds since its previous visit.
    pub gap: Option<u32>,
}

impl Constraints {
    /// Constraints that ask only for `event`, at any values.
    pub fn of(event: Event) -> Self {
        Self {
            event,
            size: None,
            apples: None,
            turns: None,
            length: None,
            taken: None,
            heading: None,
            cell: None,
            seconds: None,
            entered: None,
            gap: None,
        }
    }

    /// The shortest that the snake can be. For a bite it must be long enough to reach back to the bitten cell.
    pub fn least_length(&self) -> u32 {
        match self.gap {
            Some(gap) if self.event == Event::Bite => gap,
            _ => self.event.least_length(),
        }
    }

    /// The longest that the snake can be, given the number of apples and the size of the board.
    pub fn most_length(&self) -> u32 {
        (self.apples.unwrap_or(MAX_APPLES as u32) + 1).min(self.most_size().pow(2))
    }

    /// The most turns that the snake can have taken before the event's move. `None` if the counts of turns contradict
    /// each other.
    pub fn most_turns_before(&self) -> Option<u32> {
        let listed = self.turns.unwrap_or(MAX_TURNS as u32);
        let taken = Some(self.taken.unwrap_or(listed)).filter(|&taken| taken <= listed)?;
        taken.checked_sub(self.event.side().is_some().into())
    }

    /// The reason why no game meets these constraints. For the constraints of a goal, `None` means that some game does.
    pub fn why_impossible(&self) -> Option<&'static str> {
        let (event, size) = (self.event, self.most_size());
        let Some(turns_before) = self.most_turns_before() else {
            return Some("the turns taken include this one, and are among those listed");
        };
        let most_moves = (turns_before + 1) * (size - 1);
        let (first_second, last_second) = self.seconds.unwrap_or((1, u32::MAX));
        let length = self.length.unwrap_or(self.least_length());
        let is_on_edge = |line: u8| line == 1 || u32::from(line) == size;
        let is_corner = |cell: Cell| is_on_edge(cell.row()) && is_on_edge(cell.column());
        let is_vertical = |heading| matches!(heading, Heading::Up | Heading::Down);
        // On 2 × 2 the snake can only circle, and has seen every cell by second 3.
        let is_past_first_lap = |headings: &[Heading]| {
            size == 2
                && (self.taken > Some(3)
                    || self.heading.is_some_and(|way| !headings.contains(&way)))
        };
        let obstacles = [
            (
                self.apples >= Some(size * size),
                "the board has too few cells for the apples",
            ),
            (
                length < event.least_length(),
                "an apple makes two cells, and a bite takes four",
            ),
            (
                length > self.most_length().min(most_moves + 1),
                "the snake cannot grow that long",
            ),
            (
                turns_before < self.fewest_turns(),
                "it takes more turns to get there",
            ),
            (
                self.taken.is_some()
                    && self
                        .heading
                        .is_some_and(|way| is_vertical(way) != (turns_before % 2 == 1)),
                "the snake moves along a column just after an odd number of turns",
            ),
            (
                first_second > event.latest().min(most_moves + 1)
                    || self.entered > Some(LAST_ENTRY_BITTEN)
                    || self.gap > Some(LONGEST_GAP),
                "the turns run out sooner",
            ),
            (
                event.closes_ring() && last_second < 4,
                "the smallest ring has four cells",
            ),
            (
                matches!(event, Event::Apple | Event::ReturnToMeal)
                    && self.cell == Some(Cell::START),
                "no apple lies on the start cell",
            ),
            (
                event == Event::Bite
                    && self
                        .cell
                        .is_some_and(|cell| is_corner(cell) && cell != Cell::START),
                "the body lies on both ways into a corner, so the bite comes a second sooner",
            ),
            (
                event == Event::Apple
                    && is_past_first_lap(&[Heading::Right, Heading::Down, Heading::Left])
                    || event == Event::Bite && is_past_first_lap(&[Heading::Up]),
                "on 2 × 2 every apple and every bite comes in the first lap",
            ),
        ];
        obstacles
            .into_iter()
            .find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn most_size(&self) -> u32 {
        self.size.unwrap_or(MAX_SIZE.into())
    }

    /// The fewest turns that the snake must take before the event can happen with the wanted heading.
    fn fewest_turns(&self) -> u32 {
        // Each array is indexed by heading: up, right, down, left. The first leg always runs along the top wall.
        let by_heading = match self.event {
            Event::Wall => [1, 0, 1, 2],
            event if event.closes_ring() => [3, 4, 5, 4],
            _ => [3, 0, 1, 2],
        };
        self.heading
            .map_or(by_heading[0].min(by_heading[1]), |heading| {
                by_heading[heading as usize]
            })
    }
}
