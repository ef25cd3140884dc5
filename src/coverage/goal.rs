//! The goals of coverage. A goal is one event at one value, such as "a bite in column 64 of row 3".
//!
//! This file lists all the goals, gives each a number, and turns each into the constraints that a generator needs. The
//! covering set meets every goal that the rules allow.

use std::ops::RangeInclusive;

use super::Constraints;
use crate::case::{Cell, MAX_SECONDS, MAX_SIZE, MIN_SIZE};
use crate::trace::{Event, Heading};

/// A game has only one ending, so a goal for every second would need too many games. Endings therefore have one goal
/// for each stretch of this many seconds.
pub const STRETCH: u32 = 100;
/// One more than the largest count, row or column. It is the width of the table that [`Goal::slot`] indexes.
const SPAN: usize = 102;
/// One more than the last possible second.
const SECONDS: usize = MAX_SECONDS as usize + 1;

/// An event, at one particular value. A game meets the goal if the event happens at that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub event: Event,
    pub value: GoalValue,
}

/// The value at which a goal's event must happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalValue {
    /// One of the game's counts has this value, and the head moves this way.
    Count(CountKind, u32, Heading),
    /// The head moves to this cell. For a wall it is the fatal cell, beside a board of any size.
    Cell(Cell),
    /// The head is in a corner of a board of this size. The heading names the corner: it is where that wall ends, going
    /// clockwise.
    Corner(u32, Heading),
    /// The event happens in this second. For an ending it is the first second of a [`STRETCH`].
    Second(u32),
    /// Two extremes hold at once, such as the largest board and no apples.
    Extremes(Extreme, Extreme),
    /// For a bite: the second in which the head last entered the bitten cell.
    Entered(u32),
    /// For a bite or a return: the seconds since the head was last on that cell. A way back to a cell always has an
    /// even number of moves.
    Gap(u32),
}

/// The counts that a game has: N, K, L, the snake's length, and the turns taken so far.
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

    /// The values that this count can have.
    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Size => 2..=100,
            Self::Apples | Self::Taken => 0..=100,
            Self::Turns => 1..=100,
            Self::Length => 1..=101,
        }
    }

    /// Returns `wanted` with this count fixed at `value`.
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

/// A value at the very end of its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extreme {
    Least(CountKind),
    Most(CountKind),
    /// The event happens within the last [`STRETCH`] in which it can.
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

    /// Every pair of `extremes` that could hold in one game. The least and the most of the same count could not.
    pub(super) fn pairs(extremes: &[Self]) -> impl Iterator<Item = GoalValue> {
        let all = (0..extremes.len()).flat_map(move |last| {
            extremes[..last]
                .iter()
                .map(move |&one| (one, extremes[last]))
        });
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
    /// An upper bound on [`Goal::slot`].
    pub const SLOTS: usize = Event::ALL.len() * Self::SLOTS_OF_AN_EVENT;
    const SLOTS_OF_AN_EVENT: usize = (SPAN + 25) * SPAN + 3 * SECONDS;

    /// Every goal, including the impossible ones. The goals whose value is a time come first, since they need long games, and a long
    /// game meets many other goals on its way.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().flat_map(|kind| {
            Event::ALL
                .into_iter()
                .flat_map(move |event| Self::of_kind(event, kind))
        })
    }

    /// Every goal of one event, including the impossible ones.
    pub fn of_event(event: Event) -> impl Iterator<Item = Self> {
        KINDS
            .into_iter()
            .flat_map(move |kind| Self::of_kind(event, kind))
    }

    /// The goals of `event` at the values that one of the [`KINDS`] lists. The head's return to the cell of an eaten
    /// apple has a goal for each cell, and for no other kind of value.
    fn of_kind(event: Event, values: fn(Event) -> Vec<GoalValue>) -> impl Iterator<Item = Self> {
        let is_asked_for = move |value: &GoalValue| {
            event != Event::ReturnToMeal || matches!(value, GoalValue::Cell(_))
        };
        values(event)
            .into_iter()
            .filter(is_asked_for)
            .map(move |value| Self { event, value })
    }

    /// Every goal that some game can meet.
    pub fn possible() -> impl Iterator<Item = Self> {
        Self::all().filter(|goal| goal.is_possible())
    }

    pub fn is_possible(self) -> bool {
        self.constraints().why_impossible().is_none()
    }

    /// What a game must be like to meet this goal.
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

    /// A number that no other goal has. The coverage map uses it as an index.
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

/// The corner at which the wall on the side `wall` ends, going clockwise.
pub(super) fn corner(size: u8, wall: Heading) -> Cell {
    match wall {
        Heading::Up => Cell::new(1, size),
        Heading::Right => Cell::new(size, size),
        Heading::Down => Cell::new(size, 1),
        Heading::Left => Cell::new(1, 1),
    }
}

/// The wall that the fatal `cell` belongs to. For the right and the bottom wall, the cell also gives the board's size.
fn wall_at(cell: Cell) -> (Heading, Option<u32>) {
    match (u32::from(cell.row()), u32::from(cell.column())) {
        (0, _) => (Heading::Up, None),
        (_, 0) => (Heading::Left, None),
        (row, column) if row < column => (Heading::Right, Some(column - 1)),
        (row, _) => (Heading::Down, Some(row - 1)),
    }
}

/// For each kind of value, the function that lists its values for an event.
const KINDS: [fn(Event) -> Vec<GoalValue>; 7] = [
    entry_seconds,
    gaps,
    seconds,
    extremes,
    counts,
    corners,
    cells,
];

/// Every second in which the head may have entered the cell that it later bites. Other events have no such values.
fn entry_seconds(event: Event) -> Vec<GoalValue> {
    match event {
        Event::Bite => (0..MAX_SECONDS).map(GoalValue::Entered).collect(),
        _ => Vec::new(),
    }
}

/// The gaps for bites and returns. The longest come first, since a game that reaches one also meets shorter ones.
fn gaps(event: Event) -> Vec<GoalValue> {
    let even = (4..=MAX_SECONDS).rev().step_by(2);
    match event {
        Event::Bite | Event::Return => even.map(GoalValue::Gap).collect(),
        _ => Vec::new(),
    }
}

fn extremes(_: Event) -> Vec<GoalValue> {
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
