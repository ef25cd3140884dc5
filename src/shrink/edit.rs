//! The changes that the passes try on a route.

use std::ops::Range;

use super::route::{Rank, Route, Step};
use crate::case::{Cell, Side};
use crate::trace::Heading;

/// How the rest of the route is joined on after a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// It keeps its headings.
    Slide,
    /// It is turned to go on as the part cut out began.
    Rotate,
    /// Likewise, with left and right swapped.
    Mirror,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    DropApples(Range<Rank>),
    /// Lists the apples as they are eaten.
    OrderApples,
    DropLateTurns(Range<usize>),
    /// Moves the last turn to this time.
    Hasten(u16),
    Cut {
        steps: Range<usize>,
        join: Join,
        keep_apples: bool,
    },
    /// Cuts two stretches that go opposite ways, which narrows a loop and keeps it closed.
    Pinch(Range<usize>, Range<usize>),
    /// Takes a band of rows and one of columns, `width` wide, out of the board.
    Tighten {
        row: u8,
        column: u8,
        width: u8,
    },
    Board(u8),
    /// Replaces the route with one round the edge, which lives longest for its turns.
    Lap {
        size: u8,
        turns: usize,
    },
}

impl Edit {
    pub fn apply(&self, route: &Route) -> Route {
        let mut route = route.clone();
        match self.clone() {
            Self::DropApples(ranks) => {
                route.strays.retain(|(rank, _)| !ranks.contains(rank));
                route
                    .steps
                    .iter_mut()
                    .for_each(|step| step.apple = step.apple.filter(|rank| !ranks.contains(rank)));
            }
            Self::OrderApples => {
                let eaten = route.steps.iter_mut().filter_map(|step| step.apple.as_mut());
                eaten
                    .chain(route.strays.iter_mut().map(|(rank, _)| rank))
                    .zip(0..)
                    .for_each(|(rank, new)| *rank = new);
            }
            Self::DropLateTurns(turns) => drop(route.late_turns.drain(turns)),
            Self::Hasten(time) => route.late_turns.iter_mut().rev().take(1).for_each(|turn| turn.time = time),
            Self::Cut { steps, join, keep_apples } => cut(&mut route, steps, join, keep_apples),
            Self::Pinch(earlier, later) => {
                cut(&mut route, later, Join::Slide, false);
                cut(&mut route, earlier, Join::Slide, false);
            }
            Self::Tighten { row, column, width } => tighten(&mut route, Cell::new(row, column), width),
            Self::Board(size) => route.size = size,
            Self::Lap { size, turns } => lap(&mut route, size, turns),
        }
        route
    }
}

fn cut(route: &mut Route, steps: Range<usize>, join: Join, keep_apples: bool) {
    let (start, old) = (steps.start, route.steps[steps.start].heading as usize);
    let apples = route.steps.drain(steps).filter_map(|step| step.apple);
    route.carried.extend(apples.filter(|_| keep_apples));
    let rest = &mut route.steps[start..];
    let first = rest.first().map_or(0, |step| step.heading as usize);
    for step in rest {
        let heading = step.heading as usize;
        let joined = match join {
            Join::Slide => heading,
            Join::Rotate => old + 4 + heading - first,
            Join::Mirror => old + 4 + first - heading,
        };
        step.heading = Heading::CLOCKWISE[joined % 4];
    }
}

fn tighten(route: &mut Route, corner: Cell, width: u8) {
    let line = |line: u8, band: u8| line - line.saturating_sub(band).min(width);
    let moved = |cell: Cell| Cell::new(line(cell.row, corner.row), line(cell.column, corner.column));
    let path = route.path();
    let mut still_moves = path.windows(2).map(|pair| moved(pair[0]) != moved(pair[1]));
    route.steps.retain(|_| still_moves.next() == Some(true));
    route.strays.iter_mut().for_each(|(_, cell)| *cell = moved(*cell));
    route.size -= width;
}

fn lap(route: &mut Route, size: u8, turns: usize) {
    let sides = std::iter::successors(Some(Heading::Right), |heading| Some(heading.turned(Side::Right)));
    let legs = sides.take(turns + 1).flat_map(|heading| std::iter::repeat_n(heading, usize::from(size) - 1));
    route.steps = legs.map(|heading| Step { heading, apple: None }).collect();
    route.steps.extend(route.steps.last().copied());
    route.strays.clear();
    route.late_turns.clear();
    route.size = size;
}
