//! An event at one value. The covering set meets every goal that the rules allow.

use std::ops::RangeInclusive;

use super::Constraints;
use crate::case::{Cell, MAX_SECONDS, MAX_SIZE, MIN_SIZE};
use crate::trace::{Event, Heading};

/// A game has only one ending, so endings are asked for once in this many seconds.
pub const STRETCH: u32 = 100;
/// More than any count, row or column.
const SPAN: usize = 102;
/// More than any second.
const SECONDS: usize = MAX_SECONDS as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub event: Event,
    pub value: GoalValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalValue {
    Count(CountKind, u32, Heading),
    /// For a wall, the fatal cell beside a board of any size.
    Cell(Cell),
    /// The board's size, and the corner at which the wall on this side ends, going clockwise.
    Corner(u32, Heading),
    /// For an ending, the first second of its stretch.
    Second(u32),
    Extremes(Extreme, Extreme),
    /// For a bite, the second in which the head last entered that cell.
    Entered(u32),
    /// For a bite or a return, the seconds since then. A way back to a cell has an even number of moves.
    Gap(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CountKind {
    Size,
    Apples,
    Turns,
    Length,
    Taken,
}

impl CountKind {
    pub const ALL: [Self; 5] = [
        Self::Size,
        Self::Apples,
        Self::Turns,
        Self::Length,
        Self::Taken,
    ];

    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Size => 2..=100,
            Self::Apples | Self::Taken => 0..=100,
            Self::Turns => 1..=100,
            Self::Length => 1..=101,
        }
    }

    pub fn constrain(self, value: u32, mut wanted: Constraints) -> Constraints {
        match self {
            Self::Size => wanted.size = Some(value),
            Self::Apples => wanted.apples = Some(value),
            Self::Turns => wanted.turns = Some(value),
            Self::Length => wanted.length = Some(value),
            Self::Taken => wanted.taken = Some(value),
        }
        wanted
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extreme {
    Least(CountKind),
    Most(CountKind),
    /// Within the last stretch in which the event can happen.
    Late,
}

impl Extreme {
    pub const ALL: [Self; 9] = [
        Self::Least(CountKind::Size),
        Self::Most(CountKind::Size),
        Self::Least(CountKind::Apples),
        Self::Most(CountKind::Apples),
        Self::Least(CountKind::Turns),
        Self::Most(CountKind::Turns),
        Self::Most(CountKind::Length),
        Self::Most(CountKind::Taken),
        Self::Late,
    ];

    fn constrain(self, wanted: Constraints) -> Constraints {
        let latest = wanted.event.latest();
        match self {
            Self::Least(count) => count.constrain(*count.range().start(), wanted),
            Self::Most(count) => count.constrain(*count.range().end(), wanted),
            Self::Late => Constraints {
                seconds: Some((latest - STRETCH + 1, latest)),
                ..wanted
            },
        }
    }

    /// Each two of `limits` that can hold at once.
    pub(super) fn pairs(limits: &[Self]) -> impl Iterator<Item = GoalValue> {
        let all = (0..limits.len())
            .flat_map(move |last| limits[..last].iter().map(move |&one| (one, limits[last])));
        all.filter(|pair| !matches!(pair, (Self::Least(one), Self::Most(other)) if one == other))
            .map(|(one, other)| GoalValue::Extremes(one, other))
    }

    fn index(self) -> usize {
        Self::ALL
            .iter()
            .position(|&extreme| extreme == self)
            .expect("it is listed")
    }
}

impl Goal {
    /// How many numbers [`Goal::slot`] can give.
    pub const SLOTS: usize = Event::ALL.len() * Self::SLOTS_OF_AN_EVENT;
    const SLOTS_OF_AN_EVENT: usize = (SPAN + 25) * SPAN + 3 * SECONDS;

    /// Every goal, impossible ones too. A long game meets many goals on its way, so those of time come first.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().flat_map(|kind| {
            Event::ALL
                .into_iter()
                .flat_map(move |event| Self::of_kind(event, kind))
        })
    }

    pub fn of_event(event: Event) -> impl Iterator<Item = Self> {
        KINDS
            .into_iter()
            .flat_map(move |kind| Self::of_kind(event, kind))
    }

    fn of_kind(event: Event, values: fn(Event) -> Vec<GoalValue>) -> impl Iterator<Item = Self> {
        let is_asked_for = move |value: &GoalValue| {
            event != Event::ReturnToMeal || matches!(value, GoalValue::Cell(_))
        };
        values(event)
            .into_iter()
            .filter(is_asked_for)
            .map(move |value| Self { event, value })
    }

    pub fn possible() -> impl Iterator<Item = Self> {
        Self::all().filter(|goal| goal.is_possible())
    }

    pub fn is_possible(self) -> bool {
        self.constraints().why_impossible().is_none()
    }

    pub fn constraints(self) -> Constraints {
        let open = Constraints::of(self.event);
        match self.value {
            GoalValue::Count(count, value, heading) => count.constrain(
                value,
                Constraints {
                    heading: Some(heading),
                    ..open
                },
            ),
            GoalValue::Cell(cell) if self.event == Event::Wall => {
                let (heading, size) = wall_at(cell);
                Constraints {
                    cell: Some(cell),
                    heading: Some(heading),
                    size,
                    ..open
                }
            }
            GoalValue::Cell(cell) => Constraints {
                cell: Some(cell),
                ..open
            },
            GoalValue::Corner(size, wall) => {
                let heading = (self.event == Event::Wall).then_some(wall);
                let corner = corner(size as u8, wall);
                let cell = heading.map_or(corner, |heading| heading.ahead_of(corner));
                Constraints {
                    size: Some(size),
                    cell: Some(cell),
                    heading,
                    ..open
                }
            }
            GoalValue::Second(first) => {
                let last = if self.event.is_ending() {
                    first + STRETCH - 1
                } else {
                    first
                };
                Constraints {
                    seconds: Some((first, last)),
                    ..open
                }
            }
            GoalValue::Extremes(one, other) => one.constrain(other.constrain(open)),
            GoalValue::Entered(second) => Constraints {
                entered: Some(second),
                ..open
            },
            GoalValue::Gap(gap) => Constraints {
                gap: Some(gap),
                ..open
            },
        }
    }

    /// A number of its own.
    #[inline(always)]
    pub fn slot(self) -> usize {
        let (line, place) = match self.value {
            GoalValue::Cell(cell) => (usize::from(cell.row()), usize::from(cell.column())),
            GoalValue::Corner(size, wall) => (SPAN + wall as usize, size as usize),
            GoalValue::Count(count, value, heading) => (
                SPAN + 4 + 4 * count as usize + heading as usize,
                value as usize,
            ),
            GoalValue::Extremes(one, other) => {
                (SPAN + 24, one.index() * Extreme::ALL.len() + other.index())
            }
            GoalValue::Second(second) => (SPAN + 25, second as usize),
            GoalValue::Entered(second) => (SPAN + 25, SECONDS + second as usize),
            GoalValue::Gap(gap) => (SPAN + 25, 2 * SECONDS + gap as usize),
        };
        self.event as usize * Self::SLOTS_OF_AN_EVENT + line * SPAN + place
    }
}

/// Where the wall that lies this way ends, going clockwise.
pub(super) fn corner(size: u8, wall: Heading) -> Cell {
    match wall {
        Heading::Up => Cell::new(1, size),
        Heading::Right => Cell::new(size, size),
        Heading::Down => Cell::new(size, 1),
        Heading::Left => Cell::new(1, 1),
    }
}

/// The wall that a fatal cell is part of, and the board's size if the cell tells it.
fn wall_at(cell: Cell) -> (Heading, Option<u32>) {
    match (u32::from(cell.row()), u32::from(cell.column())) {
        (0, _) => (Heading::Up, None),
        (_, 0) => (Heading::Left, None),
        (row, column) if row < column => (Heading::Right, Some(column - 1)),
        (row, _) => (Heading::Down, Some(row - 1)),
    }
}

const KINDS: [fn(Event) -> Vec<GoalValue>; 7] =
    [entries, gaps, seconds, limits, counts, corners, cells];

fn entries(event: Event) -> Vec<GoalValue> {
    match event {
        Event::Bite => (0..MAX_SECONDS).map(GoalValue::Entered).collect(),
        _ => Vec::new(),
    }
}

/// The longest first, since the way to one passes through shorter ones.
fn gaps(event: Event) -> Vec<GoalValue> {
    let even = (4..=MAX_SECONDS).rev().step_by(2);
    match event {
        Event::Bite | Event::Return => even.map(GoalValue::Gap).collect(),
        _ => Vec::new(),
    }
}

fn limits(_: Event) -> Vec<GoalValue> {
    Extreme::pairs(&Extreme::ALL).collect()
}

fn seconds(event: Event) -> Vec<GoalValue> {
    let step = if event.is_ending() { STRETCH } else { 1 };
    (1..=MAX_SECONDS)
        .step_by(step as usize)
        .map(GoalValue::Second)
        .collect()
}

fn counts(_: Event) -> Vec<GoalValue> {
    let values = CountKind::ALL
        .into_iter()
        .flat_map(|count| count.range().map(move |value| (count, value)));
    values
        .flat_map(|(count, value)| {
            Heading::CLOCKWISE.map(|way| GoalValue::Count(count, value, way))
        })
        .collect()
}

fn corners(_: Event) -> Vec<GoalValue> {
    CountKind::Size
        .range()
        .flat_map(|size| Heading::CLOCKWISE.map(|wall| GoalValue::Corner(size, wall)))
        .collect()
}

fn cells(event: Event) -> Vec<GoalValue> {
    let is_wanted = |&cell: &Cell| {
        let (wall, size) = wall_at(cell);
        let is_beside =
            |size: u8| !cell.is_on_board(size) && wall.reversed().ahead_of(cell).is_on_board(size);
        match (event, size) {
            (Event::Wall, Some(size)) => size >= MIN_SIZE.into() && is_beside(size as u8),
            (Event::Wall, None) => is_beside(MAX_SIZE),
            _ => cell.is_on_board(MAX_SIZE),
        }
    };
    let lines = || 0..=MAX_SIZE + 1;
    let all = lines().flat_map(|row| lines().map(move |column| Cell::new(row, column)));
    all.filter(is_wanted).map(GoalValue::Cell).collect()
}
