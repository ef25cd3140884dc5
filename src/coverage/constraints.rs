//! An event with the values that it is to happen at, and what the rules make impossible.

use crate::case::{Cell, MAX_APPLES, MAX_SIZE, MAX_TURNS};
use crate::trace::{Event, Heading};

/// The head must go on past the cell, and then needs three more turns to come back.
const LAST_ENTRY_BITTEN: u32 = 98 * 99 - 1;
/// The head leaves an inner cell on the second leg, circles the edge, and comes back on the last. The two legs
/// out and the two legs in are each a move short of the full 99.
const LONGEST_GAP: u32 = 100 * 99 - 4;

/// What is `None` is left open. The length and the turns taken count the event itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraints {
    pub event: Event,
    /// N, K and L.
    pub size: Option<u32>,
    pub apples: Option<u32>,
    pub turns: Option<u32>,
    pub length: Option<u32>,
    pub taken: Option<u32>,
    /// The way the head moves in the event's second, and the cell that it moves to.
    pub heading: Option<Heading>,
    pub cell: Option<Cell>,
    /// The first and the last second that will do.
    pub seconds: Option<(u32, u32)>,
    /// For a head that comes back to a cell: the second in which it last entered it, and the seconds since.
    pub entered: Option<u32>,
    pub gap: Option<u32>,
}

impl Constraints {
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

    /// The shortest that the snake can be. To bite a cell it must reach back to it.
    pub fn least_length(&self) -> u32 {
        match self.gap {
            Some(gap) if self.event == Event::Bite => gap,
            _ => self.event.least_length(),
        }
    }

    /// The longest that the snake can be, for its apples and its board.
    pub fn most_length(&self) -> u32 {
        (self.apples.unwrap_or(MAX_APPLES as u32) + 1).min(self.most_size().pow(2))
    }

    /// The most turns that can come before the event's move. `None` if there is no such number.
    pub fn most_turns_before(&self) -> Option<u32> {
        let listed = self.turns.unwrap_or(MAX_TURNS as u32);
        let taken = Some(self.taken.unwrap_or(listed)).filter(|&taken| taken <= listed)?;
        taken.checked_sub(self.event.side().is_some().into())
    }

    /// Why no game meets it. For the constraints of a goal, `None` means that some game does.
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

    fn fewest_turns(&self) -> u32 {
        // Heading up, right, down and left. The first leg runs along the top wall.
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
