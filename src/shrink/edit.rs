//! The edits that the shrinker can make to a route. `passes` proposes them, and [`RouteEdit::apply`] carries one out.

use std::ops::Range;

use super::route::{Rank, Route, Step};
use crate::case::{Cell, Side};
use crate::trace::Heading;

/// How the rest of the route is joined on after a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// The rest keeps its headings.
    Slide,
    /// The rest is rotated, so that it starts with the heading that the removed part started with.
    Rotate,
    /// The rest is rotated in the same way, and its left and right turns are swapped.
    Mirror,
}

/// One change to a route, which may make its case smaller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RouteEdit {
    /// Removes the apples that have these places in the input.
    DropApples(Range<Rank>),
    /// Lists the apples in the order in which they are eaten.
    OrderApples,
    /// Removes these of the turns that are listed after the snake's death.
    DropLateTurns(Range<usize>),
    /// Moves the last of those turns to this time.
    Hasten(u16),
    /// Removes some steps. With `keep_apples` their apples are laid again elsewhere on the path.
    Cut {
        steps: Range<usize>,
        join: Join,
        keep_apples: bool,
    },
    /// Cuts two stretches that go opposite ways, which narrows a loop and keeps it closed.
    Pinch(Range<usize>, Range<usize>),
    /// Takes a band of rows and one of columns, `width` wide, out of the board.
    Tighten { row: u8, column: u8, width: u8 },
    /// Changes the board to this size, and leaves the path as it is.
    Board(u8),
    /// Replaces the route with one that circles the edge, which gives the longest game for its number of turns.
    Lap { size: u8, turns: usize },
}

impl RouteEdit {
    /// Returns a copy of `route` with this edit made.
    pub fn apply(&self, route: &Route) -> Route {
        let mut route = route.clone();
        match self.clone() {
            Self::DropApples(ranks) => {
                route.strays.retain(|(rank, _)| !ranks.contains(rank));
                for step in &mut route.steps {
                    step.apple.take_if(|rank| ranks.contains(rank));
                }
            }
            Self::OrderApples => {
                let eaten = route
                    .steps
                    .iter_mut()
                    .filter_map(|step| step.apple.as_mut());
                let strays = route.strays.iter_mut().map(|(rank, _)| rank);
                for (place, rank) in eaten.chain(strays).enumerate() {
                    *rank = place;
                }
            }
            Self::DropLateTurns(turns) => drop(route.late_turns.drain(turns)),
            Self::Hasten(time) => {
                if let Some(last) = route.late_turns.last_mut() {
                    last.time = time;
                }
            }
            Self::Cut {
                steps,
                join,
                keep_apples,
            } => cut(&mut route, steps, join, keep_apples),
            Self::Pinch(earlier, later) => {
                cut(&mut route, later, Join::Slide, false);
                cut(&mut route, earlier, Join::Slide, false);
            }
            Self::Tighten { row, column, width } => {
                tighten(&mut route, Cell::new(row, column), width)
            }
            Self::Board(size) => route.size = size,
            Self::Lap { size, turns } => lap(&mut route, size, turns),
        }
        route
    }
}

fn cut(route: &mut Route, steps: Range<usize>, join: Join, keep_apples: bool) {
    let (start, old) = (steps.start, route.steps[steps.start].heading as u8);
    for step in route.steps.drain(steps) {
        if keep_apples {
            route.carried.extend(step.apple);
        }
    }
    let rest = &mut route.steps[start..];
    let first = rest.first().map_or(0, |step| step.heading as u8);
    for step in rest {
        let heading = step.heading as u8;
        let joined = match join {
            Join::Slide => heading,
            Join::Rotate => old + 4 + heading - first,
            Join::Mirror => old + 4 + first - heading,
        };
        step.heading = Heading::clockwise(joined);
    }
}

/// Takes `width` rows and `width` columns out of the board, those that follow the row and the column of `corner`. The
/// steps that crossed them are dropped.
fn tighten(route: &mut Route, corner: Cell, width: u8) {
    let line = |line: u8, band: u8| line - line.saturating_sub(band).min(width);
    let moved = |cell: Cell| {
        Cell::new(
            line(cell.row(), corner.row()),
            line(cell.column(), corner.column()),
        )
    };
    let path = route.path();
    let mut still_moves = path.windows(2).map(|pair| moved(pair[0]) != moved(pair[1]));
    route.steps.retain(|_| still_moves.next() == Some(true));
    route
        .strays
        .iter_mut()
        .for_each(|(_, cell)| *cell = moved(*cell));
    route.size -= width;
}

fn lap(route: &mut Route, size: u8, turns: usize) {
    let sides = std::iter::successors(Some(Heading::Right), |heading| {
        Some(heading.turned(Side::Right))
    });
    let legs = sides
        .take(turns + 1)
        .flat_map(|heading| std::iter::repeat_n(heading, usize::from(size) - 1));
    route.steps = legs
        .map(|heading| Step {
            heading,
            apple: None,
        })
        .collect();
    route.steps.extend(route.steps.last().copied());
    route.strays.clear();
    route.late_turns.clear();
    route.size = size;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::case;
    use crate::shrink::route::route;

    #[track_caller]
    fn check(before: &str, edit: RouteEdit, after: &str) {
        assert_eq!(edit.apply(&route(before)).to_case(), Some(case(after)));
    }

    #[test]
    fn apples_and_late_turns() {
        let before = "4 3 3 3 1 4 1 2 3 4 L 6 D 9 L";
        check(before, RouteEdit::DropApples(0..2), "4 1 1 2 3 4 L 6 D 9 L");
        check(
            before,
            RouteEdit::OrderApples,
            "4 3 1 2 1 4 3 3 3 4 L 6 D 9 L",
        );
        check(
            before,
            RouteEdit::DropLateTurns(0..2),
            "4 3 3 3 1 4 1 2 1 9 L",
        );
        check(
            before,
            RouteEdit::DropLateTurns(0..3),
            "4 3 3 3 1 4 1 2 1 4 D",
        );
        check(
            before,
            RouteEdit::Hasten(7),
            "4 3 3 3 1 4 1 2 3 4 L 6 D 7 L",
        );
        check(before, RouteEdit::Board(3), "3 2 3 3 1 2 3 4 L 6 D 9 L");
    }

    #[test]
    fn a_cut_shifts_what_follows() {
        let cut = |steps, join, keep_apples| RouteEdit::Cut {
            steps,
            join,
            keep_apples,
        };
        // Right 2, down 2, right 1, up 3.
        let before = "5 2 1 2 2 4 5 2 D 4 L 5 L 20 D 10000 L";
        check(
            before,
            cut(0..1, Join::Slide, false),
            "5 1 2 3 5 1 D 3 L 4 L 19 D 10000 L",
        );
        check(
            before,
            cut(0..1, Join::Slide, true),
            "5 2 1 2 2 3 5 1 D 3 L 4 L 19 D 10000 L",
        );
        check(
            before,
            cut(0..2, Join::Slide, false),
            "5 1 2 2 4 2 D 3 D 18 D 10000 L",
        );
        check(
            before,
            cut(3..4, Join::Rotate, false),
            "5 2 1 2 3 4 4 2 D 4 L 19 D 10000 L",
        );
        check(
            before,
            cut(3..4, Join::Mirror, false),
            "5 2 1 2 3 2 4 2 D 4 D 19 D 10000 L",
        );
        check(
            before,
            cut(4..5, Join::Slide, false),
            "5 1 1 2 3 2 L 15 D 10000 L",
        );
    }

    #[test]
    fn loops_and_boards_close_up() {
        let ring = "4 2 4 4 3 1 3 2 D 4 D 6 D";
        check(
            ring,
            RouteEdit::Pinch(0..1, 4..5),
            "4 2 4 4 3 1 3 1 D 3 D 4 D",
        );
        check(
            ring,
            RouteEdit::Tighten {
                row: 1,
                column: 2,
                width: 1,
            },
            "3 2 3 3 2 1 3 1 D 2 D 3 D",
        );
        check(ring, RouteEdit::Lap { size: 6, turns: 2 }, "6 0 2 5 D 10 D");
        check(ring, RouteEdit::Lap { size: 6, turns: 0 }, "6 0 1 6 D");
    }
}
